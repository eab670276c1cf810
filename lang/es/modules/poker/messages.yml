name: Póquer
tagline: Hold'em sin límite, hasta que alguien se lo lleve todo.
guide:
  play:
    points: Se juega al Texas hold'em sin límite. Todos empiezan con {starting_points} {starting_points|punto|puntos}, que solo valen en esta mesa.
    deal: En cada mano recibes dos cartas propias. Después salen cinco comunes, primero tres y luego de una en una, con una ronda de apuestas antes de las primeras y otra tras cada reparto.
    moves: En tu turno puedes retirarte, pasar si no hay nada que igualar, igualar o subir. Una subida vale al menos la ciega grande y al menos la subida anterior, salvo que pongas todo lo que tienes.
    blinds: Dos jugadores ponen las ciegas antes del reparto. La pequeña empieza en {small_blind}, la grande es el doble, y ambas se duplican cada {hands_per_level} {hands_per_level|mano|manos}.
    clock: Tienes {turn_time:time} por jugada. Si se agota el tiempo, pasas si es gratis y, si no, te retiras.
    if_rabbit_enabled: Cuando se retiran todos menos uno, se muestran las cartas comunes que habrían salido. No cambian nada.
  win:
    hand: Gana la mano quien queda sin retirarse, o quien muestra las cinco mejores de sus siete cartas. Las jugadas iguales se la reparten. Si vas con todo, a cada rival solo puedes ganarle tanto como pusiste.
    order: De menor a mayor, las jugadas son carta alta, pareja, doble pareja, trío, escalera, color, full, póquer y escalera de color.
    match: Quien se queda sin puntos queda fuera, y quien los reúne todos se lleva el bote. Si la partida se alarga mucho tras la última subida de las ciegas, se anula y se devuelven todas las apuestas.
log:
  blinds_raised: Las ciegas suben a {small_blind}/{big_blind}.
  knocked_out: "{seat:player} queda fuera, en el puesto {place}."
  hand_begun: Mano {number}, con ciegas de {small_blind}/{big_blind}. {button:player} tiene el botón.
  posted: "{seat:player} pone {amount} como {blind:word}."
  hole_dealt: "{seat:player} recibe {cards:card}."
  folded: "{seat:player} se retira."
  checked: "{seat:player} pasa."
  called: "{seat:player} iguala con {amount}."
  wagered: "{seat:player} apuesta {amount}."
  raised: "{seat:player} sube a {total}."
  went_all_in: "{seat:player} va con todo."
  bet_returned: "{seat:player} recupera {amount}, que nadie igualó."
  board_dealt: "{street:word}: {cards:card}."
  hole_shown: "{seat:player} muestra {cards:card}."
  equity_shown: ""
  hand_named: "{seat:player} tiene {name:word}."
  pot_won: "{seat:player} gana {amount} en {label:word} con {name:word}."
  pot_taken: "{seat:player} gana {amount}, porque los demás se han retirado."
  rabbit_shown: "🐇 Habrían salido: {cards:card}"
  hand_ended: ""
words:
  hand_limit: superó su límite de manos
  small_blind: ciega pequeña
  big_blind: ciega grande
  extra_blind: ciega para volver a entrar
  preflop: Preflop
  flop: Flop
  turn: Turn
  river: River
  only_pot: el bote
  main_pot: el bote principal
  side_pot: un bote secundario
  # The names of hands, and the ranks that go into them.
  high_card: Carta alta, {first:word}
  pair: Pareja de {first:word}
  two_pair: Doble pareja de {first:word} y {second:word}
  three_of_a_kind: Trío de {first:word}
  straight: Escalera con {first:word} como carta alta
  flush: Color con {first:word} como carta alta
  full_house: Full de {first:word} y {second:word}
  four_of_a_kind: Póquer de {first:word}
  straight_flush: Escalera de color con {first:word} como carta alta
  royal_flush: Escalera real
  kicker: "{first:word} de desempate"
  two: Dos
  three: Tres
  four: Cuatro
  five: Cinco
  six: Seis
  seven: Siete
  eight: Ocho
  nine: Nueve
  ten: Diez
  jack: Jota
  queen: Reina
  king: Rey
  ace: As
  twos: Doses
  threes: Treses
  fours: Cuatros
  fives: Cincos
  sixes: Seises
  sevens: Sietes
  eights: Ochos
  nines: Nueves
  tens: Dieces
  jacks: Jotas
  queens: Reinas
  kings: Reyes
  aces: Ases
ui:
  fold: Retirarse
  check: Pasar
  call: Igualar
  bet: Apostar
  wager: Apostar
  raise: Subir
  all_in: All-in
  moves: Tus jugadas
  bet_size: Tamaño de la apuesta
  amount: Cantidad
  presets:
    least: Mín.
    half_pot: ½ bote
    two_thirds_pot: ⅔ bote
    pot: Bote
    all_in: All-in
  discs:
    button: D
    small: CP
    big: CG
  disc_names:
    button: Botón
    small: Ciega pequeña
    big: Ciega grande
  board: Cartas comunes
  rabbit: Caza del conejo
  pot: Bote
  main: Principal
  side: Sec.
  hand: Mano {number}
  hand_name: "{name:word}"
  wins: "{name} gana {amount}"
  to_win: de ganar
  strength: Fuerza de la mano
  blinds_are: Ciegas {small}/{big}
  blinds_rise: Se doblan en {hands} {hands|mano|manos}
  place: Puesto {place}
  remove: Quitar a {name}
  watching: Estás mirando.
  folded: Te has retirado.
  running_out: ⏳ ALL-IN — salen las cartas que faltan…
  all_in_waiting: ALL-IN — esperando el resultado.
  phases:
    run_out: All-in
    over: La mano ha terminado
