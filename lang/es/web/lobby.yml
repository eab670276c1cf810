title: Mesas
now: Ahora en el salón
see_all: Ver las {count}
all_quiet: Nadie espera todavía. Abre una mesa o juega contra un bot.
game: Juego
every_game: Todos los juegos
tables: Mesas abiertas
queues: Esperan partida rápida
matches: En juego
no_tables: No hay mesas abiertas. Elige un juego para abrir una.
no_queues: No hay nadie en la cola.
no_matches: No hay partidas en juego.
standing: "Mesa fija {name}"
seats_taken: "{taken} de {seats} asientos ocupados"
in_line: "{count} en la cola"
join_line: Jugar
return: Volver
quick_match: Partida rápida
quick_match_note: Te empareja por puntuación con quien eligió las mismas condiciones. Quién empieza se sortea.
calls: Tus partidas e invitaciones
for_stake: "{game} por {stake} {count|ficha|fichas}"
for_free: "{game} sin apuesta"
your_move_in: Te toca en {game}
your_move_in_many: Te toca en {count} partidas
seated_in: Tienes asiento en {game}
in_play: Tu partida de {game} sigue en juego
to_the_match: Ir a la partida
invites_you: "{name} te invita a {what}"
offers_rematch: "{name} ofrece la revancha de {what}"
accept: Aceptar
decline: Rechazar
declined: "{name} ha dicho que no."
looking: Buscando partida de {what}
seated: "{what}: esperando a {free} más"
seated_away: "{what}: esperando a que {names|vuelva|vuelvan} {names}"
seated_ready: "{what}: esperando a que {host} empiece"
all_answered: "{what}: ya han respondido todos los invitados"
unseated: Las condiciones de tu mesa de {game} han cambiado, así que has dejado el asiento.
ticket_other_match: Ha empezado otra partida tuya, así que has salido de la cola de {game}.
ticket_logged_out: Cerraste sesión en otro sitio, así que has salido de la cola de {game}.
to_the_table: Mesa
leave: Salir
table_closed: Tu mesa de {game} se ha cerrado.
ticket_expired: No vino nadie a {game}. Reinténtalo o juega contra un bot.
ticket_unfunded: Ya no te alcanza para la apuesta de {game}, así que has salido de la cola.
broke: Te has quedado sin fichas.
rematch: Revancha
rematch_offered: Revancha ofrecida
rematch_accept: Aceptar revancha
starts_in: Empieza en
invited_only: Esta mesa está reservada para quienes invitó su anfitrión.
mine:
  title: Mis partidas
  your_move: Te toca
  invitations: Invitaciones
  their_move: Le toca a tu rival
  tournaments: Tus torneos
  waiting: Esperando jugadores
  no_move: Ninguna partida te espera.
  log_in: Inicia sesión para ver tus partidas.
  against: contra {names}
  time_left: "Tiempo restante:"
  play: Jugar
  look: Ver
