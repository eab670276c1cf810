name: Tres en raya
tagline: Tres en línea, y sin dónde esconderse.
guide:
  play:
    move: Por turnos, marca una casilla vacía. Empieza la X.
    if_infinite: Solo conservas tus tres últimas marcas, así que la cuarta borra la más antigua. Hasta que desaparece, esa marca sigue ocupando su casilla y sigue contando para hacer línea.
    clock: Tienes {turn_time:time} por jugada. Si se agota el tiempo, se elige una casilla al azar por ti.
  win:
    line: Tres marcas tuyas en una fila, una columna o una diagonal ganan el bote.
    if_infinite: Tras {max_moves} jugadas en total sin ninguna línea, hay empate y se devuelven las dos apuestas.
    unless_infinite: Si el tablero se llena sin ninguna línea, hay empate y se devuelven las dos apuestas.
log:
  marked: "{seat:player} marca {square}."
  faded: La marca de {square} se desvanece.
words:
  line: tres en raya
  no_line: se acabaron las jugadas sin ninguna línea
ui:
  fading: "{sign}, a punto de desaparecer"
  moves_left: "{moves} {moves|jugada|jugadas} para el empate"
