title: Torneos
host: Organiza un torneo
formats:
  swiss: Suizo
  round_robin: Liga
  knockout: Eliminatoria
  shootout: Eliminatoria, {seats} por mesa
about:
  swiss: Todos juegan todas las rondas, contra alguien con puntos parecidos.
  round_robin: Todos contra todos, una vez.
  knockout: Quien gana cada partida sigue, y quien pierde queda fuera.
  shootout: Quien gana cada mesa sigue, hasta que queda una sola.
list:
  all: Todos los torneos
  open: Inscripción abierta
  playing: En juego
  past: Terminados
  none_open: No hay ningún torneo abierto. Puedes organizar uno.
  results: Resultados
create:
  title: Nuevo torneo
  name: Nombre
  usual_name: "{game} del {day}"
  format: Formato
  seats: Jugadores por mesa
  rounds: Rondas
  automatic: Automático
  rounds_hint: "En automático dependen de los jugadores: 3 rondas para 8, y 5 para 32."
  entry: Inscripción
  entry_amount: Inscripción en fichas
  entry_hint: Las inscripciones forman el bote de premios. El salón se queda el {fee} %.
  winner_takes_all: Todo para quien gane
  prizes_hint: Porcentaje del bote para cada puesto, como 40 30 20 10.
  prizes_sum: Suman {sum}. Deben sumar 100.
  prizes_whole: Escribe números enteros mayores que 0, como 60 25 15.
  start: Comienzo
  when_i_say: Cuando yo diga
  start_in: En {time}
  start_past: Esa hora ya ha pasado.
  start_unfinished: Escribe el día y la hora.
  pause: Pausa entre rondas
  pause_refused: Escribe un tiempo de hasta 14 días con su unidad, como 45s, 10m o 1d.
  listed: Quién puede verlo
  invite: Solo pueden inscribirse (opcional)
  invite_hint: Un torneo privado no sale en las listas públicas. Sin nombres aquí, puede inscribirse quien tenga el enlace.
  submit: Crear el torneo
private: Privado
show_all: Ver todo ({count})
organised_by: Organiza {name}
player_count: "{count} {count|jugador|jugadores}"
round_count: "{rounds} {rounds|ronda|rondas}"
entry: Inscripción
free_entry: Inscripción gratis
pool: Bote
prize: Premio
prizes: Premios
percent: "{share} %"
pool_note: El bote es de {pool}, descontado el {fee} % del salón.
open: Inscripción abierta
starts_at: Empieza el {when}
starts_on_word: Empieza cuando lo diga {name}.
yours_to_start: Comparte el enlace, y empieza cuando se hayan inscrito tus jugadores.
nobody_yet: Aún no se ha inscrito nadie.
invited: Con invitación
round: Ronda {round}
round_short: R{round}
round_of: Ronda {round} de {rounds}
round_in: "{round} en"
final: Final
semi_finals: Semifinales
quarter_finals: Cuartos de final
boards_in_play: "{count} de {total} {total|partida|partidas} en juego"
over: Ha terminado
won_by: "{count|Gana|Comparten el primer puesto} {names}"
and_more: "{names} y {count} más"
more: y {count} más
called_off: Anulado
causes:
  organiser: Lo anuló quien lo organizaba.
  admin: Lo anuló el administrador.
  too_few_players: Se inscribieron muy pocos jugadores.
  expired: Esperó demasiado a empezar.
  abandoned: Ninguna partida llegó a un resultado.
  failed: El salón no pudo seguir con él.
entries_returned: Se devuelven todas las inscripciones.
reversed: Los premios se han revertido, y las inscripciones se han devuelto.
own:
  declined: Has rechazado la invitación. Aún puedes inscribirte hasta que empiece.
  entered: Ya estás dentro. Tu partida se abre sola al empezar.
  playing: Juegas contra {names}.
  placed: Vas en el puesto {place} de {count}, y sumas {points}.
  through: Pasas de ronda.
  bye_swiss: Descansas esta ronda, y sumas un punto.
  bye_round_robin: Descansas esta ronda.
  bye_knockout: Descansas, y pasas a la ronda siguiente.
  opens_itself: Tu próxima partida se abre sola.
  knocked_out: Has quedado fuera. Puedes quedarte a mirar.
  withdrawn: Ya no estás en este torneo.
  finished: Has quedado en el puesto {place} de {count}.
  prize: Has quedado en el puesto {place} de {count}, y ganas {prize} {prize|ficha|fichas}.
join: Inscribirme
join_for: Inscribirme por {chips} {count|ficha|fichas}
join_as_guest: Inscribirme sin cuenta
leave_for: Salir y recuperar {chips} {count|ficha|fichas}
to_your_board: Ir a tu partida
start:
  button: Empezar ya
  title: "¿Empezar el torneo?"
  verb: Empezar
  note: Tiene {count} jugadores. Una vez empezado, nadie puede inscribirse.
  fewer_rounds: "{count} jugadores solo pueden jugar {most} {most|ronda|rondas}. ¿Empezar con {most}?"
withdraw:
  title: "¿Retirarte del torneo?"
  verb: Retirarme
  note: No juegas más rondas, y no puedes volver.
  entry_stays: Tu inscripción se queda en el bote.
cancel:
  title: "¿Anular el torneo?"
  verb: Anular
  note: Termina ahora, sin ganador.
view: Mostrar
views:
  standings: Clasificación
  boards: Partidas
  crosstable: Cruces
  bracket: Cuadro
points: Puntos
rounds_won: Rondas
tie_breaks:
  swiss: "Buchholz: la suma de los puntos de los rivales"
  round_robin: "Sonneborn-Berger: los puntos de los rivales vencidos, más la mitad de los de cada empate"
tie_breaks_short:
  swiss: Buchholz
  round_robin: S-B
out: fuera
withdrawn: se fue
which_round: Ronda
from_round: Mostrar desde
board: Mesa {number}
table: Mesa {number}
live: En juego
game_number: Partida {number}
after_games: "{count} partidas"
place_short: "{place}.º"
decided:
  bye: Descansa
  forfeit: Sin jugar
  lot: Por sorteo
  called_off: Anulada
met:
  playing: Juega contra {name}
  won: Ganó a {name}
  drawn: Empató con {name}
  lost: Perdió contra {name}
  called_off: Anulada, contra {name}
legend:
  swiss: Bajo cada resultado va la fila del rival, subrayada si empezó este jugador. + y − son incomparecencias.
  round_robin: Cada columna es el rival de esa fila. + y − son incomparecencias.
podium: Podio
share_private: Quien tenga este enlace puede mirar, e inscribirse hasta el comienzo.
share_invited: Quien tenga este enlace puede mirar. Solo pueden inscribirse los invitados.
projector: Vista para proyector
scan_to_join: Escanea y juega
qr: El enlace del torneo, como código QR
page_of: Página {page} de {pages}
rules:
  title: Reglas
  swiss: Ganar o descansar da 1 punto, y empatar ½. Desempata el Buchholz, la suma de los puntos de los rivales.
  round_robin: "Ganar da 1 punto, y empatar ½. Desempata el Sonneborn-Berger (S-B): los puntos de los rivales vencidos, más la mitad de los de cada empate."
  knockout: Un empate se repite, y empieza otro jugador. Tras cuatro partidas, decide un sorteo.
  no_show: Quien no hace ninguna jugada pierde la partida, y tras dos seguidas queda fuera.
  pause: La pausa entre rondas es de {time}.
  prizes: Quienes empatan se reparten los premios de sus puestos. El premio de un puesto vacío va a los demás.
back: Volver al torneo
stay: Quedarme
resign_note: Pierdes esta partida.
played_again: Sin ganador, así que se repite.
calls:
  invited: Te invitan a {name}
  starts: "{name} empieza en"
  playing: "{name}: tu próxima partida se abre sola"
