name: Cuatro en línea
tagline: Deja caer, bloquea y alinea cuatro.
guide:
  play:
    move: Por turnos, deja caer una ficha en una de las siete columnas. Queda en la fila libre más baja.
    clock: Tienes {turn_time:time} por jugada. Si se agota el tiempo, se elige una columna al azar por ti.
  win:
    line: Cuatro fichas tuyas en línea ganan el bote, ya sea en horizontal, en vertical o en diagonal.
    draw: Si el tablero se llena sin ninguna línea, hay empate y se devuelven las dos apuestas.
log:
  dropped: "{seat:player} deja caer una ficha en {square}."
words:
  line: cuatro en línea
