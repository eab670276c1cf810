other: El salón lo rechazó.
unauthorized: Entra con tu cuenta para hacerlo.
not_seated: No tienes asiento en esta partida.
forbidden: No puedes hacer eso.
banned: Tienes prohibida la entrada a este salón.
code_needed: A este salón se entra con invitación. Pide un código al administrador.
not_found: Aquí no hay nada con ese nombre.
illegal_move: Las reglas no permiten esa jugada.
not_your_turn: No es tu turno.
stale_turn: Ese turno terminó antes de que llegara tu jugada.
match_over: La partida ha terminado.
table_full: Esa mesa está llena.
table_closed: Esa mesa se ha cerrado.
too_few_players: Hacen falta más jugadores.
insufficient_funds: No tienes fichas suficientes.
username_taken: Ese nombre ya está en uso. Prueba otro.
too_large: Es demasiado largo.
invalid: El salón no puede aceptarlo.
rate_limited: Vas demasiado rápido. Espera un momento y reinténtalo.
unavailable: El salón no responde. Reinténtalo en un momento.
wait: Demasiados intentos. Prueba de nuevo en {minutes} {minutes|minuto|minutos}.
terms_changed: Las condiciones de esta mesa han cambiado. Míralas antes de sentarte.
name_not_allowed: Ese nombre no está permitido. Prueba otro.
already_matched: Ya se ha encontrado tu partida.
match_in_play: Esa partida sigue en juego.
not_broke: La recarga es solo para quien no tiene fichas, ni siquiera apostadas.
too_soon: Ya has recibido una recarga en las últimas 24 horas.
already_done: Eso ya está hecho.
malformed: El salón no pudo leer la petición.
too_slow: La petición tardó demasiado en llegar al salón. Reinténtalo.
method_not_allowed: El salón no admite esa petición. Recarga la página.
causes:
  look_alike: Ese nombre se parece demasiado a {name}, que ya está en uso. Prueba otro.
  name_reserved: Ese nombre está reservado para el salón. Prueba otro.
  banned_word: Lleva una palabra que este salón no permite. Prueba con otra cosa.
  code_wrong: Ese código de invitación no es correcto. Revísalo o pide otro al administrador.
  code_used: Ese código de invitación ya se ha usado. Pide otro al administrador.
  code_lapsed: Ese código de invitación ha caducado. Pide otro al administrador.
  code_revoked: Ese código de invitación ha sido revocado. Pide otro al administrador.
  no_such_code: Ese código de invitación no existe.
  too_many_codes: El salón tiene {most} códigos de invitación vigentes. Revoca uno primero.
  sign_up_closed: Este salón no admite jugadores nuevos.
  guest: Un visitante no puede hacer eso. Crea una cuenta y conservarás tus partidas.
  no_guests: Ahora este salón no admite visitantes.
  too_many_guests: En el salón no caben más visitantes. Crea una cuenta.
  is_a_guest: "{name} es un visitante, y no tiene fichas ni contraseña."
  no_such_player: No hay ningún jugador llamado {name}. Revisa cómo se escribe.
  members_only: Este salón es solo para sus miembros. Entra para verlo.
  no_such_table: Esa mesa no existe, o es privada. Puede que el enlace sea viejo o esté cortado.
  no_first: En un torneo, los emparejamientos dicen quién empieza.
  withdrawn: Te has retirado de este torneo y no puedes volver.
  too_many_joins: Te has inscrito en este torneo {most} veces, que es el máximo.
  no_such_match: Esa partida no existe, o es privada. Puede que el enlace esté cortado.
  no_such_game: Este salón no tiene ese juego.
  no_such_room: Este salón no tiene esa sala.
  no_such_hand: En esta sala no se ha repartido esa mano.
  no_hand_finished: Aún no has terminado ninguna mano en esta sala.
  room_closed: Esa sala está cerrada. Elige otra.
  table_host_left: Esa mesa se ha cerrado porque su anfitrión se fue.
  table_declined: Esa mesa se ha cerrado porque quieren jugar muy pocos invitados.
  table_expired: Esa mesa se ha cerrado porque esperó jugadores demasiado tiempo.
  table_removed: Esa mesa se ha cerrado porque el administrador la quitó.
  table_unfunded: Esa mesa se ha cerrado porque a su anfitrión ya no le alcanza para la apuesta.
  started: Esa partida ya ha empezado y no admite más jugadores.
  started_with_you: Tu partida ya ha empezado. Para salir, abandónala.
  match_over: Esa partida ha terminado.
  shuffling: Aún no se han repartido las cartas. Únete cuando estén repartidas.
  turn_pending: Hay una penalización o un color pendiente. Únete después de este turno.
  too_few_cards: Quedan muy pocas cartas para repartirte. Únete cuando se hayan jugado más.
  not_invited: Esa mesa está reservada para quienes invitó su anfitrión.
  not_host: Solo el anfitrión de la mesa puede hacerlo.
  not_your_match: Solo quienes jugaron una partida pueden pedir la revancha.
  blocked: "{name} no acepta tus invitaciones."
  no_rematch: Alguien de esa partida dejó el salón o no acepta tus invitaciones.
  blocked_self: No puedes bloquear ni silenciar tu propia cuenta.
  list_full: Esa lista ya tiene {most} jugadores. Quita a uno primero.
  wrong_password: Esa no es tu contraseña actual.
  password_reset: El administrador restableció tu contraseña. Pídele la nueva.
  erased: La cuenta está borrada.
  chips_held: Esta cuenta tiene fichas en una partida o una sala. Vuelve a intentarlo cuando termine la partida, o después de dejar el asiento.
  invited_self: Ya tienes asiento, como anfitrión. Nombra solo a los demás.
  too_few_seats: La mesa solo tiene {free} {free|asiento libre|asientos libres}.
  no_bot: Este juego no tiene bot.
  no_such_level: Este juego no tiene un bot de ese nivel.
  easy_plays_free: Un bot fácil solo juega en mesas sin apuesta.
  bots_play_free: Los bots solo juegan en mesas sin apuesta.
  game_off: Este juego está desactivado en este salón.
  stake_too_low: La apuesta mínima de este juego es {least}, o 0 para jugar gratis.
  stake_too_high: La apuesta máxima de este juego es {most}.
  seat_count: "Este juego admite estas cantidades de jugadores: {counts}."
  period_backwards: El último día es anterior al primero.
  period_too_long: Ese periodo tiene demasiados resultados. Elige uno más corto.
  bad_options: Este juego no se puede jugar con esas opciones.
  too_many_tables: Ya tienes {most} {most|mesa abierta|mesas abiertas}. Cierra una primero.
  too_many_tickets: Ya estás en {most} {most|cola|colas}. Sal de una primero.
  line_too_long: Un mensaje tiene como mucho {most} caracteres.
  chat_for_seated: Aquí solo escriben quienes tienen asiento.
  too_long_for_a_file: Esta partida es demasiado larga para un solo archivo.
  push_service: Aquí no se envían avisos por el servicio de este navegador. Prueba con otro navegador o consulta a la administración.
  no_top_ups: Este salón no da recargas.
  still_in_play: Esa partida sigue en juego. Anúlala en su lugar.
  nothing_to_reverse: Esa partida se anuló, así que no hay nada que deshacer.
  no_such_flag: Esa alerta ha cambiado o ya no existe. Actualiza la lista.
  gains_in_play: "{name} tiene esas fichas en una partida, mano o torneo en juego. Anula ese juego o espera a que termine, y vuelve a intentarlo."
  zero_chips: Escribe una cantidad mayor o menor que cero.
  player_short: "{name} no tiene tantas fichas disponibles."
  no_such_tournament: Ese torneo no existe, o es privado. Puede que el enlace esté cortado.
  no_tournaments: Este juego no tiene torneos.
  bad_format: Solo una eliminatoria tiene más de dos jugadores por mesa.
  bad_seats: Un torneo de este juego tiene como mucho {most} jugadores por mesa.
  bad_rounds: Solo un suizo lleva un número de rondas, que es 1 o más.
  too_many_rounds: Este torneo puede tener como mucho {most} {most|ronda|rondas}.
  bad_prizes: Los premios deben ser porcentajes enteros que sumen 100.
  starts_in_past: Esa hora de comienzo ya ha pasado.
  starts_too_late: Un torneo debe empezar en {days} días como mucho.
  too_many_tournaments: Ya organizas {most} {most|torneo|torneos}. Antes termina o anula uno.
  tournament_full: Este torneo está lleno, con {most} jugadores.
  tournament_started: Ese torneo ya ha empezado.
  tournament_over: Ese torneo ha terminado.
  tournament_not_invited: En este torneo solo pueden inscribirse los invitados.
  not_organiser: Eso solo puede hacerlo quien organiza el torneo.
  organiser_plays: Juegas por sus premios y el juego ya empezó, así que solo el administrador puede anularlo.
  no_prizes_paid: Ese torneo no ha pagado premios.
  chat_for_entrants: Aquí solo escriben los jugadores y quien organiza.
  entry_too_high: La inscripción es de {entry} {entry|ficha|fichas}, y no tienes tantas.
  is_a_room: Eso es una sala. Para deshacer una mano, ajusta las carteras de los jugadores.
fields:
  empty: Rellena este campo.
  not_a_number: Escribe un número.
  not_whole: Escribe un número entero.
  too_short: Escribe al menos {least} caracteres.
  too_low: El mínimo es {least}.
  too_high: El máximo es {most}.
  mismatch: Hay un carácter que aquí no se permite.
  name: Un nombre tiene de 3 a 16 caracteres. Usa solo letras de la A a la Z, sin tildes ni ñ, cifras, _ o -.
