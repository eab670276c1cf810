# Avisos que aparecen sobre todas las pantallas.
read: Entendido
reset: "El administrador restableció tu contraseña ({when}), así que pudo entrar como tú. Elige una nueva en tu perfil."
key: La clave de firma de este salón ha cambiado. Pregunta el motivo a quien lo gestiona, y descarga tus recibos desde tu perfil.
receipt: El recibo de {match} tiene una firma incorrecta, o un resultado distinto del que viste. Avisa a un auditor.
