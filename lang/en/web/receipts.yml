# The hall's signed receipts, which this browser keeps.
title: Receipts
note: The hall signs how each of your matches and hands ended. With those receipts, an auditor can prove that history was rewritten. This browser keeps the last {most} matches and {most} hands, so save them now and then.
key: The hall's key
save_all: Save my receipts
none: This browser has no receipts yet.
save: Save the receipt
sound: The hall has signed this result.
as_kept: The hall has signed this result, and this browser keeps the receipt.
unsound: The hall's receipt for this has a wrong signature, or is for something else.
differs: The hall now signs another record of this than the one that this browser keeps. Save the receipt, and show it to an auditor.
missing: "The hall gives no receipt for this now: {cause}"
