your_turn: Es tu turno.
left:
  hours: Se te acaba el tiempo. Te quedan {count} horas para jugar.
  minutes: Se te acaba el tiempo. Te quedan {count} minutos para jugar.
  seconds: Se te acaba el tiempo. Te quedan {count} segundos para jugar.
invitation: "{name} te invita a jugar."
tournament: "{name} te invita a un torneo."
rematch: "{name} te ofrece la revancha."
title: Avisos
note: Recibe un aviso en este dispositivo cuando sea tu turno, cuando se te acabe el tiempo y cuando alguien te invite. No llega ninguno mientras miras el salón.
turn_on: Activar los avisos
turn_off: Desactivar los avisos
is_on: Los avisos están activados en este dispositivo, hasta que cierres la sesión.
offer: Recibe un aviso cuando sea tu turno
install: Instalar el salón como aplicación
unavailable:
  hall: Este salón no envía avisos.
  insecure: Los avisos necesitan una dirección segura, y este salón se abrió por HTTP sin cifrar. Pide a la administración una dirección https://.
  not_installed: En un iPhone o iPad, los avisos solo funcionan con el salón instalado. Pulsa Compartir, luego Añadir a pantalla de inicio, y ábrelo desde allí.
  unsupported: Este navegador no puede recibir avisos. Si estás en una ventana privada, prueba en una normal.
  refused: Este navegador bloquea los avisos del salón. Permite las notificaciones en los ajustes de este sitio y vuelve aquí.
  no_service: Este navegador no pudo conectar con su servicio de avisos. Comprueba en sus ajustes que los mensajes push estén activados e inténtalo de nuevo.
