name: Escoba
tagline: Suma quince y barre la mesa.
guide:
  play:
    deal: Cada jugador recibe tres cartas de la baraja española, y cuatro quedan boca arriba en la mesa. Cuando nadie tiene cartas se dan otras tres, hasta agotar el mazo.
    capture: En tu turno, elige una carta tuya y las de la mesa que sumen quince con ella, y llévatelas todas. La carta que no puede llevarse nada se queda en la mesa.
    values: Las cartas del 1 al 7 valen su número. El 10, el 11 y el 12 valen 8, 9 y 10.
    sweep: Dejar la mesa vacía es una escoba. Si las cuatro cartas iniciales suman 15 o 30, se las lleva quien reparte, con una escoba o dos. Lo que sobra al final es para quien hizo la última baza, y no es escoba.
    clock: Tienes {turn_time:time} por jugada. Si se agota el tiempo, haces la baza con más cartas o, si no hay ninguna, juegas tu carta más baja.
  win:
    hand: Al final de la mano, cada escoba da 1 punto. También lo dan el 7 de oros y tener más cartas, más oros y más sietes. Si hay empate, ese punto no es de nadie.
    match: Quien va primero tras una mano, con {points} {points|punto|puntos} o más, gana el bote. Si hay empate en cabeza, todos juegan otra mano.
ui:
  table: Cartas de la mesa
  dealer: Reparte
  standing: Mano {number} · a {target} puntos
  pick_yours: Elige una carta de tu mano.
  pick_table: "Llevas {sum}. Elige {missing} más de la mesa."
  too_much: "{sum} se pasa de quince."
  fifteen: ¡Quince!
  takes_nothing: Esa carta no se lleva nada.
  lay: Dejarla
  swept: ¡Escoba!
  last: "{seat:player} se llevó"
  sheet: Mano {number}
  escobas: Escobas
  most_cards: Cartas
  most_coins: Oros
  seven_of_coins: 7 de oros
  most_sevens: Sietes
log:
  opened: "{dealer:player} abre la mano {number} con {table:word} en la mesa."
  dealt: Cada jugador recibe tres cartas, y quedan {stock} por repartir.
  received: "{seat:player} recibe {cards:word}."
  played: "{seat:player} deja el {card:word} en la mesa."
  captured: "{seat:player} se lleva {taken:word} con el {card:word}."
  collected: "{seat:player} recoge {taken:word} de la mesa."
  swept: "¡{seat:player} barre la mesa y hace {escobas} {escobas|escoba|escobas}!"
  scored: "{seat:player} suma {points} por {cause:word}."
words:
  points: un jugador llegó a los puntos
  capture: Llevarse
  escobas: escobas
  most_cards: tener más cartas
  most_coins: tener más oros
  seven_of_coins: el 7 de oros
  most_sevens: tener más sietes
  1b: 1 de bastos
  1c: 1 de copas
  1e: 1 de espadas
  1o: 1 de oros
  2b: 2 de bastos
  2c: 2 de copas
  2e: 2 de espadas
  2o: 2 de oros
  3b: 3 de bastos
  3c: 3 de copas
  3e: 3 de espadas
  3o: 3 de oros
  4b: 4 de bastos
  4c: 4 de copas
  4e: 4 de espadas
  4o: 4 de oros
  5b: 5 de bastos
  5c: 5 de copas
  5e: 5 de espadas
  5o: 5 de oros
  6b: 6 de bastos
  6c: 6 de copas
  6e: 6 de espadas
  6o: 6 de oros
  7b: 7 de bastos
  7c: 7 de copas
  7e: 7 de espadas
  7o: 7 de oros
  10b: 10 de bastos
  10c: 10 de copas
  10e: 10 de espadas
  10o: 10 de oros
  11b: 11 de bastos
  11c: 11 de copas
  11e: 11 de espadas
  11o: 11 de oros
  12b: 12 de bastos
  12c: 12 de copas
  12e: 12 de espadas
  12o: 12 de oros
