name: Sala de póquer
tagline: Hold'em sin límite con tus propias fichas. Siéntate y vete cuando quieras.
guide:
  play:
    sit: Se juega al Texas hold'em sin límite con las fichas de tu cartera. Ocupa un asiento libre con {starting_stack} {starting_stack|ficha|fichas}, o con la cantidad que elijas, y entras en la siguiente mano cuya baraja aún no esté sellada.
    deal: En cada mano recibes dos cartas propias. Después salen cinco comunes, primero tres y luego de una en una, con una ronda de apuestas antes de las primeras y otra tras cada reparto.
    moves: En tu turno puedes retirarte, pasar si no hay nada que igualar, igualar o subir. Mientras esperas puedes elegir Pasar/Retirarse o Igualar todo, sin que nadie lo vea.
    blinds: Las ciegas empiezan en {small_blind}/{big_blind}.
    if_blinds_by_players: Cualquier jugador sentado puede cambiarlas para la siguiente mano, hasta una ciega grande de {max_big_blind}. Nadie puede subirla por encima de un quinto de sus fichas, y la subida se anula si quien la hizo no juega esa mano.
    clock: Tienes {turn_time:time} por jugada. Si se agota el tiempo, pasas si es gratis y, si no, te retiras. Tras {missed_turns} {missed_turns|turno perdido|turnos perdidos seguidos} quedas ausente.
    away: Si estás ausente, conservas el asiento durante {away_limit:time}, y ese plazo solo se renueva al jugar una mano. Para volver, pon una ciega grande o espera a que te llegue.
    offline: Si pierdes la conexión, no pasa nada durante {disconnect_grace:time}. Después pasas si es gratis y, si no, te retiras. Se te guarda el asiento durante {reconnect_time:time}.
    if_bots_allowed: Los asientos libres pueden ocuparlos bots. Una persona siempre puede quedarse con el asiento de un bot cuando este acabe su mano.
    if_bot_winnings_a_day: Cuando hayas ganado aquí {bot_winnings_a_day} a los bots en un día, no vuelven a jugar contigo hasta la medianoche UTC.
  win:
    hand: Gana la mano quien queda sin retirarse, o quien muestra las cinco mejores de sus siete cartas. Las jugadas iguales se reparten el bote. Si vas con todo, a cada rival solo puedes ganarle tanto como pusiste.
    order: De menor a mayor, las jugadas son carta alta, pareja, doble pareja, trío, escalera, color, full, póquer y escalera de color.
    leave: Levántate cuando quieras y tus fichas vuelven a tu cartera. La sala no cobra comisión.
    rebuy: Si pierdes tus fichas, recompras por la cantidad con la que te sentaste, hasta donde llegue tu cartera.
    if_free_rebuy: Si no te queda ninguna ficha, la casa te da {starting_stack} para jugar, hasta {free_rebuys_a_day} {free_rebuys_a_day|vez|veces} en 24 horas. Las recupera cuando te vas, y el resto es tuyo.
log:
  sat: "{player} se sienta con {stack}."
  rebought: "{player} recompra por {stack}."
  house_gave: "La casa da {chips} a {player} para jugar."
  house_took_back: "La casa recupera {chips} de {player}."
  rebuy_refused: "{player} no puede recomprar: {reason:word}."
  seat_claimed: "{player} ocupará el asiento de un bot al terminar esta mano."
  claim_dropped: "{player} ya no espera asiento: {reason:word}."
  grace_begun: "Se ha cerrado la conexión de {player}."
  leaving: "{player} se irá al terminar esta mano."
  left: "{player} se va con {stack}: {reason:word}."
  went_away: "{player} está ausente."
  came_back: "{player} ha vuelto."
  disconnected: "{player} ha perdido la conexión."
  reconnected: "{player} ha recuperado la conexión."
  blinds_set: Las ciegas son {small_blind}/{big_blind} desde la siguiente mano.
  raise_lapsed: Las ciegas vuelven a {small_blind}/{big_blind}, porque quien las subió se ha ido, no juega o no tiene fichas suficientes.
  hand_voided: "Se anula la mano {number} y se devuelven las apuestas: {reason:word}."
words:
  stood: se ha levantado
  away_too_long: estuvo ausente demasiado tiempo
  gone_too_long: no recuperó la conexión a tiempo
  no_chips: no tiene fichas para recomprar
  stack_lost: ha perdido sus fichas
  made_way: una persona ha ocupado el asiento
  beaten: alguien de la mesa ha ganado todo lo que los bots pueden perder hoy
  wallet_empty: su cartera está vacía
  chips_elsewhere: su cartera está vacía y tiene fichas en otra mesa
  free_rebuys_used: ya ha usado las recompras gratis de hoy
  removed: se le ha retirado de la mesa
  room_closed: la sala ha cerrado
ui:
  sit: Sentarse
  sit_down: Sentarse
  sit_out: Ausentarse
  add_bot: Añadir bot
  stop_waiting: Dejar de esperar
  rooms: Salas
  rules: Reglas
  to_the_table: A la mesa
  check_seal: Verificar reparto
  online: 👤 {count} en línea
  bots: 🤖 {count} {count|bot|bots}
  status:
    leaving: Se va
    claimed: Cede el sitio
    away: Ausente
    disconnected: Sin red
    posting: Próxima mano
    waiting: Espera la CG
  prompts:
    sit: Siéntate con hasta {chips}. Si las pierdes, recompras por la misma cantidad.
    sit_for_bot: Ocupa el sitio de un bot con hasta {chips}. Si las pierdes, recompras por la misma cantidad.
    claimed: Tendrás el asiento de {name} al terminar esta mano.
    alone: Falta un segundo jugador.
    next_hand: Esperando la siguiente mano.
    sealed: La próxima mano ya está sellada. Entras en la siguiente.
    away: Estás ausente, y se te guarda el asiento hasta que acabe su cuenta atrás.
    waiting: Entras cuando te llegue la ciega grande.
    leaving: Te vas al terminar esta mano.
    closed: Esta sala ha cerrado.
  news:
    rebought: Perdiste tus fichas y has recomprado {stack} de tu cartera.
    house_gave: La casa te da {chips} para jugar, y las recupera cuando te vas.
    house_took_back: La casa ha recuperado {chips} de sus fichas gratis.
    sent_away: "{player} se va al terminar esta mano: {reason:word}."
    set_away: Has perdido demasiados turnos y ahora estás ausente.
  unseated:
    removed: La administración te ha retirado de la mesa.
    away_too_long: Perdiste el asiento por estar ausente demasiado tiempo.
    gone_too_long: Perdiste el asiento por estar sin conexión demasiado tiempo.
    no_chips: Perdiste el asiento porque no tienes fichas para recomprar.
    stack_lost: Perdiste el asiento al quedarte sin fichas en la mesa.
    wallet_empty: Perdiste el asiento porque tu cartera está vacía.
    chips_elsewhere: Perdiste el asiento porque tu cartera está vacía. No hay recompra gratis mientras tengas fichas en otra mesa.
    free_rebuys_used: Perdiste el asiento porque no tienes fichas ni te quedan recompras gratis hoy.
    room_closed: Perdiste el asiento porque la sala cerró.
  pre:
    title: Cuando llegue tu turno
    check_fold: Pasar/Retirarse
    call_any: Igualar todo
  buy_in:
    open: Elegir fichas
    title: Tus fichas en la mesa
    chips: Fichas
    range: De {least} a {most}. Lo que te quede vuelve a tu cartera al irte.
    rebuy: Cada vez que pierdas tus fichas, recompras {chips} de tu cartera, hasta donde llegue.
    free: Si no te queda ninguna ficha, la casa te da {free_stack} para jugar, hasta {free_rebuys_a_day} {free_rebuys_a_day|vez|veces} en 24 horas.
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
    own_note: Puedes subirla hasta un quinto de tus fichas, y la subida solo vale si juegas esa mano.
    order: La ciega grande debe superar a la pequeña.
    set: Fijar ciegas
  leave:
    title: ¿Dejar la mesa?
    note: Si estás en una mano, te retiras, salvo que vayas con todo. Tus fichas vuelven a tu cartera y puedes seguir mirando.
    take_back: Antes, la casa recupera hasta {chips}, que te dio para jugar.
    verb: Dejar la mesa
  remove_bot:
    title: ¿Quitar a {name}?
    folds: Si tiene fichas en esta mano, la juega primero hasta el final. Si no, se retira ahora.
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
