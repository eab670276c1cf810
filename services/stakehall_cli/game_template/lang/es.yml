name: "GAME_NAME"
tagline: Quédate con tu dado o vuelve a tirarlo.
guide:
  play:
    throw: En cada ronda, cada jugador tira un dado que nadie más ve. Quédate con él o tíralo una vez más.
    clock: Tienes {turn_time:time} para elegir. Después, te quedas con tu dado.
  win:
    points: El dado más alto suma un punto, igual que los que empatan con él. Gana quien tenga más puntos tras {rounds} {rounds|ronda|rondas}.
ui:
  round: Ronda {round} de {rounds}
  keep: Quedármelo
  throw: Tirar otra vez
  option_rounds: Rondas
log:
  round_began: Empieza la ronda {round}.
  peeked: "{seat:player} saca un {face}."
  chose: "{seat:player} {choice:word}."
  shown: "Se descubren los dados: {faces}."
words:
  keep: se queda con su dado
  throw: vuelve a tirar
  points: se ha jugado la última ronda
