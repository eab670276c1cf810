name: Sala de póquer
tagline: Hold'em sin límite con tus propias fichas. Siéntate y vete cuando quieras.
guide:
  play:
    sit: Se juega al Texas hold'em sin límite con las fichas de tu cartera. Ocupa un asiento libre con {starting_stack} {starting_stack|ficha|fichas}, o con la cantidad que elijas, y entras en la siguiente mano.
    deal: En cada mano recibes dos cartas propias. Después salen cinco comunes, primero tres y luego de una en una, con una ronda de apuestas antes de las primeras y otra tras cada reparto.
    moves: En tu turno puedes retirarte, pasar si no hay nada que igualar, igualar o subir. Mientras esperas puedes elegir Pasar/Retirarse o Igualar todo, sin que nadie lo vea.
    blinds: Las ciegas empiezan en {small_blind}/{big_blind}.
    if_blinds_by_players: Cualquier jugador sentado puede cambiarlas para la siguiente mano, hasta una ciega grande de {max_big_blind}.
    clock: Tienes {turn_time:time} por jugada. Si se agota el tiempo, pasas si es gratis y, si no, te retiras. Tras {missed_turns} {missed_turns|turno perdido|turnos perdidos seguidos} quedas ausente.
    away: Si estás ausente, conservas el asiento durante {away_limit:time}. Para volver, pon una ciega grande o espera a que te llegue. Si pierdes la conexión te retiras, y se te guarda el asiento durante {reconnect_time:time}.
    if_bots_allowed: Los asientos libres pueden ocuparlos bots.
  win:
    hand: Gana la mano quien queda sin retirarse, o quien muestra las cinco mejores de sus siete cartas. Las jugadas iguales se reparten el bote. Si vas con todo, a cada rival solo puedes ganarle tanto como pusiste.
    order: De menor a mayor, las jugadas son carta alta, pareja, doble pareja, trío, escalera, color, full, póquer y escalera de color.
    leave: Levántate cuando quieras y tus fichas vuelven a tu cartera. La sala no cobra comisión.
    if_free_rebuy: Si lo pierdes todo, la casa te da {starting_stack} {starting_stack|ficha|fichas} para la siguiente mano.
log:
  sat: "{player} se sienta con {stack}."
  rebought: "{player} recompra por {stack}."
  leaving: "{player} se irá al terminar esta mano."
  left: "{player} se va con {stack}: {reason:word}."
  went_away: "{player} está ausente."
  came_back: "{player} ha vuelto."
  disconnected: "{player} ha perdido la conexión."
  reconnected: "{player} ha recuperado la conexión."
  blinds_set: Las ciegas son {small_blind}/{big_blind} desde la siguiente mano.
  hand_voided: "Se anula la mano {number} y se devuelven las apuestas: {reason:word}."
words:
  stood: se ha levantado
  away_too_long: estuvo ausente demasiado tiempo
  gone_too_long: no recuperó la conexión a tiempo
  no_chips: no tiene fichas para recomprar
  removed: se le ha retirado de la mesa
  room_closed: la sala ha cerrado
ui:
  sit: Sentarse
  sit_down: Sentarse
  sit_out: Ausentarse
  add_bot: Añadir bot
  rooms: Salas
  rules: Reglas
  to_the_table: A la mesa
  check_seal: Verificar reparto
  online: 👤 {count} en línea
  bots: 🤖 {count} {count|bot|bots}
  status:
    leaving: Se va
    away: Ausente
    disconnected: Sin red
    posting: Próxima mano
    waiting: Espera la CG
  prompts:
    sit: Siéntate y entras en la siguiente mano.
    alone: Falta un segundo jugador.
    next_hand: Esperando la siguiente mano.
    away: Estás ausente, y se te guarda el asiento hasta que acabe su cuenta atrás.
    waiting: Entras cuando te llegue la ciega grande.
    leaving: Te vas al terminar esta mano.
    closed: Esta sala ha cerrado.
  pre:
    title: Cuando llegue tu turno
    check_fold: Pasar/Retirarse
    call_any: Igualar todo
  buy_in:
    open: Elegir fichas
    title: Tus fichas en la mesa
    chips: Fichas
    range: De {least} a {most}. Lo que te quede vuelve a tu cartera al irte.
  back:
    open: Volver
    title: Volver al juego
    note: Pon una ciega grande para jugar la siguiente mano, o espera a que te llegue. Si no te perdiste ninguna mano, no pagas nada.
    post: Poner la ciega
    wait: Esperar la ciega
  blinds:
    open: Ciegas
    title: Cambiar las ciegas
    note: Valen para toda la mesa desde la siguiente mano. La ciega grande puede llegar a {most}.
    order: La ciega grande debe superar a la pequeña.
    set: Fijar ciegas
  leave:
    title: ¿Dejar la mesa?
    note: Si estás en una mano, te retiras, salvo que vayas con todo. Tus fichas vuelven a tu cartera y puedes seguir mirando.
    verb: Dejar la mesa
  remove_bot:
    title: ¿Quitar a {name}?
    folds: Si está en una mano, se retira ahora y se va cuando termine.
    plays_on: Si está en una mano, la juega primero hasta el final.
    verb: Quitar bot
  tabs:
    title: Chat, partida y manos
    chat: Chat
    info: Partida
    hands: Manos
  hands:
    none: Aquí aparecen las manos que juegues, para volver a verlas.
    log_in: Inicia sesión para ver y repetir tus manos.
    folded: te retiraste
