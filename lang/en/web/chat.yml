# The chat of a match or a room.
title: Chat
message: Message
send: Send
emoji: Emoji
seated_only: Only seated players can write here.
