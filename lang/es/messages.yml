# Textos comunes a todos los juegos. El messages.yml de cada juego puede reescribir cualquiera.
language: Español
log:
  automatic: Se hace una jugada automática por {seat:player}.
  resigned: "{seat:player} abandona."
  absent: "{seat:player} está ausente, y tiene turnos cortos hasta que juegue."
  returned: "{seat:player} ha vuelto."
  joined: "{seat:player} se une a la partida."
  resumed: La partida sigue tras una interrupción, que no le ha costado tiempo a nadie.
  clocks_set: "Cada jugador tiene {bank_ms:time} en el reloj."
  long_turns_set: "Cada turno dura {turn_ms:time}. Pierde quien lo deje agotarse."
  out_of_time: "A {seat:player} se le acaba el tiempo."
  offer_made: "{seat:player} propone {kind:word}."
  offer_accepted: "{seat:player} acepta {kind:word}."
  offer_declined: "{seat:player} rechaza {kind:word}."
  offer_lapsed: "El juego sigue, y {seat:player} ya no propone {kind:word}."
  taken_back: "Se {moves|deshace|deshacen} {moves} {moves|jugada|jugadas}, y {seat:player} vuelve a jugar."
  draw_claimed: "{seat:player} reclama tablas."
  aborted: "{seat:player} cancela la partida."
  ended: "Termina la partida: {reason:word}."
  called_off: "Se anula la partida y se devuelven todas las apuestas: {reason:word}."
  deck_sealed: ""
  deck_shuffled: ""
  cards_opened: ""
  shuffle_opened: ""
  entropy_revealed: ""
  entropy_withheld: "{seat:player} no participa en la mezcla."
  entropy_mixed: ""
  entropy_pledged: ""
  deck_set_aside: La baraja sellada para la mano {deck} se aparta y no se repartirá.
  round_won: "{seat:player} gana la ronda."
  round_tied: Nadie gana la ronda.
# En la guía de una partida, en lugar del párrafo `clock` del juego.
timing:
  bank: Tienes {bank_ms:time} para todas tus jugadas. Si se agota el tiempo, pierdes.
  increment: Tienes {bank_ms:time} para todas tus jugadas, y cada turno suma {increment_ms:time}. Si se agota el tiempo, pierdes.
  long_turns: Tienes {turn_ms:time} por turno. Si se agota el tiempo, pierdes.
words:
  decimal_mark: ","
  resigned: abandono
  rounds: rondas suficientes ganadas
  board_full: el tablero está lleno
  last_one_in: solo queda un jugador
  time: se acabó el tiempo
  agreed: tablas de mutuo acuerdo
  aborted: se canceló antes de que todos jugaran
  draw: tablas
  takeback: deshacer la jugada
  abandoned: todos se habían ido
  tournament_off: se anuló su torneo
  bots_left: solo quedan bots
  time_limit: superó su límite de tiempo
  move_limit: superó su límite de jugadas
  outage: la sala estuvo caída demasiado tiempo
  restored: la sala volvió a una copia de seguridad
  rules_error: fallaron las reglas del juego
  replay_mismatch: su registro ya no se reproduce igual
  damage: parte de su registro se perdió por un daño
  admin: un administrador la detuvo
# Uno en IRC. {create}, {join} y demás son las órdenes del canal.
irc:
  opened: "{name} abre una partida de Uno. Escribe {join} para jugar."
  opened_staked: "{name} abre una partida de Uno a {stake} {stake|ficha|fichas} por cabeza. Identifícate en la red y escribe {join} para jugar."
  waiting: "Hay una partida de Uno en espera, con {names}. Escribe {join} para jugar."
  joined: "{name} se sienta."
  left: "{name} deja la mesa."
  dealing_in: "Se reparte en {delay:time}."
  closed: "La mesa se ha cerrado. Escribe {create} para abrir otra."
  dealt: "Empieza la partida {match}: {rules:word}."
  resumed: Volvemos a la partida.
  back: "{name} vuelve a su asiento."
  away: "{name} (ausente)"
  from_the_web: "{name} (web)"
  bot_account: "{name} (bot)"
  seated: "Juegas como {account}."
  seated_guest: "Juegas sin cuenta, como {account}. Si pierdes tu asiento, vuelve y envíame en privado: {join} {code}"
  top: "En la mesa: {card:word}."
  top_wild: "En la mesa: {card:word}, y el color es {colour:word}."
  turn: "Le toca a {name}."
  turn_colour: "{name} debe elegir un color."
  turn_penalty: "Le toca a {name}, con {count} cartas en juego."
  counts: "Cartas en mano: {counts}."
  order: "Orden de juego: {names}."
  time: "Esta partida lleva {minutes} min {seconds} s."
  hand: "Tus cartas: {cards}."
  drawn: "Recibes {cards}."
  choices: "Puedes escribir: {moves}"
  left_with: "{name} se queda con {cards}."
  won: "¡Gana {name}!"
  won_chips: "¡Gana {name} y se lleva {chips} {chips|ficha|fichas}!"
  over: "Escribe {create} para jugar otra."
  no_game: "Aquí no hay ninguna partida. Escribe {create} para abrir una."
  game_on: "Aquí ya hay una partida. Escribe {join} para jugar."
  already_in: Ya estás en esta partida.
  not_in: "No tienes asiento en esta partida. Escribe {join} para jugar, o envíame en privado {join} y tu código si tenías uno."
  not_dealt: Aún no se han repartido las cartas.
  needs_login: Esta partida es con fichas, así que identifícate antes con tu cuenta de esta red.
  unknown_person: El servidor no me ha dicho quién eres. Vuelve a intentarlo en un momento.
  unreachable: "{name}: la red aún no me deja escribirte. Para saber de mí ya, envíame cualquier mensaje privado o pide a un operador que me dé voz (+v)."
  silenced: No puedo hablar en este canal, así que te contaré la partida por aquí. Pide a un operador que me dé voz (+v).
  wrong_code: Ese código no abre ningún asiento de esta partida.
  sign_up_needs_login: Identifícate primero con tu cuenta de esta red, para que te reconozca la próxima vez.
  refused:
    illegal_move: Ahora no puedes hacer eso.
    not_your_turn: No es tu turno.
    match_over: La partida ha terminado.
    table_full: No puedes unirte a esta partida en este momento.
    table_closed: La mesa se ha cerrado.
    insufficient_funds: No tienes fichas para esta partida.
    code_needed: "A esta sala se entra por invitación. Pide un código nuevo a quien la administra, identifícate en esta red y envíame en privado: {signup} CÓDIGO"
    sign_up_closed: Esta sala no admite nuevos jugadores.
    no_guests: Esta sala no admite invitados. Identifícate primero con tu cuenta de esta red.
    name_not_allowed: Tu nombre contiene una palabra prohibida en esta sala. Usa otro.
    banned: Tienes prohibida la entrada a esta sala.
    rate_limited: Es demasiado de golpe. Vuelve a intentarlo en un momento.
    unavailable: La sala no responde. Vuelve a intentarlo en un momento.
    unauthorized: La sala no me deja entrar. Avisa a quien administra este bot.
    other: "La sala lo rechaza: {reason}."
