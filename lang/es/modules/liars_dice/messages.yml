name: Dados mentirosos
tagline: Apuesta por dados que no ves y destapa el farol.
guide:
  play:
    cups: Cada jugador empieza con {dice} {dice|dado|dados} bajo un cubilete. Solo ves los tuyos.
    bid: Una puja como «tres cincos» afirma que hay al menos esa cantidad en toda la mesa. En tu turno, supera la última con más dados de cualquier cara o con los mismos de una cara más alta, o bien di que es mentira.
    if_wild_ones: Los unos son comodines y cuentan para la puja de cualquier cara. Al pujar siguen siendo la cara más baja.
    unless_wild_ones: Los unos no son comodines, solo la cara más baja.
    clock: Tienes {turn_time:time} por jugada. Si se agota el tiempo, dices que la última puja es mentira o, si abres tú, pujas un solo 1.
  win:
    challenge: Al dudar se levantan todos los cubiletes. Si la puja se cumple, pierde un dado quien dudó; si no, quien pujó. El perdedor abre la ronda siguiente.
    last: Sin dados, quedas fuera. El último jugador con dados gana el bote.
log:
  shaken: "Se agitan los cubiletes y abre {opener:player}."
  peeked: "Bajo el cubilete de {seat:player}: {dice}."
  bid: "{seat:player} puja {quantity} {quantity|dado|dados} con un {face}."
  challenged: "{seat:player} dice que {bidder:player} miente. La puja era de {quantity} y en la mesa hay {found}."
  die_lost: "{seat:player} pierde un dado y se queda con {left}."
  knocked_out: "{seat:player} queda fuera."
  round_voided: La ronda se anula sin que se vean sus dados.
ui:
  bids: "{seat:player} apuesta"
  no_bid: Aún no hay apuesta
  in_play: "{dice} {dice|dado|dados} en juego"
  wild: los unos son comodines
  dice: "{dice} {dice|dado|dados}"
  held: "Era verdad: hay {found}. {loser:player} pierde un dado."
  lie: "Era mentira: hay {found}. {loser:player} pierde un dado."
  quantity: Cantidad
  face: Cara
  bid: Apostar
  liar: "¡Mentira!"
