name: Gomoku
tagline: Cinco piedras en línea, antes de que tu rival las vea venir.
guide:
  play:
    move: Por turnos, coloca una piedra en cualquier punto libre del tablero de {size}×{size}. Empiezan las negras. Las piedras no se mueven y no hay figuras prohibidas.
    clock: Tienes {turn_time:time} por jugada. Si se agota el tiempo, se elige un punto al azar por ti.
  win:
    line: Cinco o más piedras tuyas seguidas ganan el bote, ya sea en horizontal, en vertical o en diagonal.
    draw: Si el tablero se llena sin ninguna línea, hay empate y se devuelven las dos apuestas.
log:
  placed: "{seat:player} coloca una piedra en {square}."
words:
  line: cinco en línea
ui:
  first: Negras
  second: Blancas
  confirm: Toca {square} otra vez para colocar tu piedra.
