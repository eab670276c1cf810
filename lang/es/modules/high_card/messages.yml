name: Carta alta
tagline: Una carta cada uno. Sin clics, solo nervios.
guide:
  play:
    deal: No hay nada que jugar. En cada ronda se baraja de nuevo y cada jugador recibe una carta boca abajo.
    flip: Tras {deal_time:time} ves la tuya, y {peek_time:time} después se descubren las dos.
  win:
    round: El valor más alto gana la ronda, y el as es el mayor. Los palos no cuentan, y si hay empate se reparte otra vez.
    match: La partida es al mejor de {best_of} {best_of|ronda|rondas}. Quien primero gana más de la mitad se lleva el bote.
ui:
  round: Ronda {round}
  first_to: Gana quien llegue a {needed}
  deal: Las cartas están echadas…
  peek: Esa es la tuya. ¿Y la otra?
  peek_watched: Cada jugador mira la suya…
  won: Ganas la ronda.
  taken: "{seat:player} gana la ronda."
  tied: Empate. Se reparte otra vez.
  earlier: Rondas anteriores
log:
  dealt: Se reparte la ronda {round}.
  peeked: "{seat:player} tiene {card:card}."
  shown: "Se descubren las cartas: {cards:card}."
