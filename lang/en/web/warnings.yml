# Warnings above every screen.
read: Understood
reset: "The admin reset your password ({when}), and so could log in as you. Choose a new one in your profile."
key: This hall's signing key has changed. Ask its operator why, and save your receipts from your profile.
receipt: The hall's receipt for {match} has a wrong signature, or another result than you were shown. Tell an auditor.
