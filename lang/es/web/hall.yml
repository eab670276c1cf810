headline: Acerca una silla.
subline: "{count} {count|juego|juegos} con fichas de juguete, contra amigos o bots."
players: jugadores
play_bot: Jugar contra un bot
bot_level: Nivel del bot
levels:
  easy: Fácil
  normal: Normal
  hard: Difícil
or_people: o juega con personas
open_table: Abrir mesa e invitar
seats: Jugadores
option_hint: Déjalo vacío para usar el ajuste del salón.
stake: Apuesta
stake_amount: Apuesta en fichas
stake_hint: Por jugador. El salón se queda el {fee} % del bote ganado.
free: Gratis
invite: Reservar los asientos para (opcional)
invite_hint: Nombres de jugadores. Los demás asientos son para quien tenga el enlace. Sin nombres, la mesa es para cualquiera.
watchers: Quién puede mirar
anyone: Cualquiera
all_members: Todos los miembros
players_only: Solo los jugadores
private_hint: Una mesa privada no sale en ninguna lista. El administrador puede verla, y sus jugadores pueden dar un enlace para mirar.
private: Privada
send_link: Envía este enlace a quien quieras. La partida empieza al llenarse la mesa.
table_open: "{free|Falta|Faltan} {free} {free|jugador|jugadores}"
table_starting: La partida está por empezar
table_playing: En juego, con sitio para {free} más
table_ended: La partida de esta mesa ha terminado
table_started: La partida ha empezado
table_closed: Esta mesa se ha cerrado
table_away: Esperando a que {names|vuelva|vuelvan} {names}
table_ready: Ya han respondido todos los invitados
yours_to_start: Puedes empezar con quienes están.
hosts_to_start: "{host} puede empezar con quienes están."
away: Ausente
away_note: "{names} {names|está ausente|están ausentes}"
away_explained: "{names} no {names|tiene|tienen} conexión. No se cobra ninguna apuesta hasta su vuelta."
challenge: Tu reto
other_ways: Otras formas de jugar
closed:
  host_left: Su anfitrión se ha ido.
  declined: Quieren jugar muy pocos invitados.
  expired: Esperó jugadores demasiado tiempo.
  removed: El administrador la ha quitado.
  unfunded: A su anfitrión ya no le alcanza para la apuesta.
sat_down: "{name} se sienta."
sit: Sentarse
watch: Mirar
start: Empezar ya
add_bot: Añadir un bot
leave: Dejar la mesa
close_table: Cerrar la mesa
shelves:
  cards: Cartas
  boards: Tableros
  quick: Dados y juegos de fiesta
  more: Más juegos
