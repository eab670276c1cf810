name: Reversi
tagline: Encierra, voltea y tiñe el tablero de tu color.
guide:
  play:
    move: Empiezan las negras. Coloca una ficha de modo que entre ella y otra tuya quede una hilera recta y continua de fichas rivales. Todas esas hileras pasan a tu color, en las ocho direcciones.
    pass: Cada jugada debe voltear al menos una ficha. Si no tienes ninguna, pierdes el turno; no puedes pasar por voluntad propia.
    clock: Tienes {turn_time:time} por jugada. Si se agota el tiempo, se elige una casilla al azar por ti.
  win:
    discs: La partida termina cuando nadie puede jugar, aunque queden casillas libres. Quien tenga más fichas gana el bote.
    draw: Con las mismas fichas hay empate y se devuelven las dos apuestas.
log:
  placed: "{seat:player} juega en {square} y voltea {flipped}."
  passed: "{seat:player} no tiene jugada y pierde el turno."
words:
  discs: se cuentan las fichas
ui:
  first: Negras
  second: Blancas
  hint: puedes jugar aquí
  again: "{seat:player} no tiene jugada. Repites tú"
