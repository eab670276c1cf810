name: Truco
tagline: Tres cartas, tres bazas y mucha mentira.
guide:
  play:
    tricks: En cada mano recibes tres cartas de la baraja española, para un máximo de tres bazas. Juega la que quieras. La más fuerte gana la baza y sale en la siguiente. En una mesa de cuatro, los compañeros se sientan enfrentados.
    order: De mayor a menor, las cartas son el 1 de espadas, el 1 de bastos, el 7 de espadas, el 7 de oros, los 3, los 2, los otros 1, los 12, los 11, los 10, los otros 7, los 6, los 5 y los 4.
    truco: Canta truco en tu turno para que la mano valga 2 en vez de 1. Los rivales quieren, no quieren o suben a retruco (3), que tu bando puede subir a vale cuatro (4). Quien no quiere entrega la mano por lo que valía antes.
    envido: En la primera baza, mientras no se quiera el truco, puedes apostar al mejor tanto con envido (2 puntos), real envido (3) o falta envido (lo que le falta al bando que va ganando). Dos cartas de un palo suman 20 más sus números; si no las hay, cuenta tu mejor carta. El 10, el 11 y el 12 valen 0. Quien no quiere entrega lo apostado antes del último canto, o 1.
    if_flor: Tres cartas de un palo son flor, que suma 20 más las tres. Se canta antes que nada, da 3 puntos y anula el envido. Un rival con flor puede no querer, querer por 4, o subir a contraflor (6) o a contraflor al resto (lo que le falta al bando que va ganando).
    unless_flor: En esta mesa se juega sin flor.
    deck: Irse al mazo entrega la mano de tu bando. Antes de jugarse ninguna carta, cuesta 1 más si aún cabía el envido.
    clock: Tienes {turn_time:time} por carta, canto o respuesta. Si se agota el tiempo, no quieres el canto o juegas tu carta más débil.
  win:
    hand: Dos bazas ganan la mano. Si hay una parda, gana el primer bando que se haya llevado una baza. Tres pardas, igual que los tantos iguales, favorecen a quien va antes a partir del jugador que es mano.
    match: El primer bando que llega a {points} puntos gana en el acto, aun a media mano. Los compañeros se reparten el bote por igual, y si uno abandona pierden los dos.
ui:
  mano: Mano
  partner: Pareja
  standing: Mano {number} · vale {worth} · a {target} puntos
  trick: Baza {number}
  tied: Parda
  envido: Envido {count}
  flor: Flor {count}
  call: "¡{call:word}!"
  count: Tengo {count}
  bet: "{call:word}: {accepted} si se quiere, {declined} si no"
  scored: "+{points} para {seats:player} por {cause:word}"
  accept: Quiero
  decline: No quiero
  deck: Al mazo
  order: Orden de las cartas
  strongest: De mayor a menor
  held: en tu mano
log:
  dealt: Se reparte la mano {number}, y {mano:player} es mano.
  received: "{seat:player} recibe {cards:word}."
  played: "{seat:player} juega el {card:word}."
  called: "¡{seat:player} canta {call:word}!"
  answered: "{seat:player}: «{call:word}»."
  counted: "{seat:player} tiene {count}."
  trick_won: "{seat:player} gana la baza."
  trick_tied: La baza es parda.
  scored: "{points} {points|punto|puntos} para {seats:player} por {cause:word}."
words:
  points: un bando llegó a los puntos
  accept: Quiero
  decline: No quiero
  deck: Me voy al mazo
  tricks: las bazas
  forfeit: la mano entregada
  truco: truco
  retruco: retruco
  vale_cuatro: vale cuatro
  envido: envido
  real_envido: real envido
  falta_envido: falta envido
  flor: flor
  contraflor: contraflor
  contraflor_al_resto: contraflor al resto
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
