title: Chat
message: Mensaje
send: Enviar
emoji: Emojis
seated_only: Solo escriben quienes están sentados.
