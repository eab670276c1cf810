leaderboards: Clasificaciones
leaderboard: Ver la clasificación
rated_note: Solo puntúan las partidas entre miembros. Repetir rival en un mismo día cuenta cada vez menos.
provisional: Provisional
provisional_note: Una puntuación con ? es provisional. Aún no se basa en suficientes partidas.
no_leaders: Nadie puntúa todavía. Juega contra una persona y estrena la lista.
all_games: Todos los juegos
points: Tantos
points_note: Una victoria entre miembros vale 1 tanto, y un empate, medio. Repetir rival en un mismo día cuenta cada vez menos. Las partidas privadas no cuentan en ningún periodo.
no_points: En este periodo no terminó ninguna partida pública puntuable.
bot_accounts: Bots
bots_note: Las cuentas de bot solo puntúan entre ellas.
period: Periodo
periods:
  ever: Siempre
  tonight: Esta noche
  month: Este mes
  dates: Fechas
since: Desde el {when}
first_day: Primer día
last_day: Último día
placed: Puesto {place} de {count}
play: Jugar
rank: Puesto
player: Jugador
game: Juego
rating: Puntos
record: Gana / empata / pierde
net: Fichas
history: Historial
no_matches: Aún no hay partidas terminadas.
with: con
reversed: Revertida, así que no cuenta
more: Ver más
challenge: Retar
challenge_at: Retar a {name} a
log_in_first: Entra con tu cuenta para ver esta página.
wallet: Cartera
available: Para jugar
held: En las mesas
top_up: Recarga diaria
top_up_note: Si te quedas sin fichas, la casa te da {chips} una vez al día.
top_up_next: La próxima llega el {when}.
claim: Pedir {chips} fichas
statement: Movimientos
entry: Concepto
change: Importe
balance: Saldo
profile: Perfil
edit_profile: Editar perfil
my_page: Mi página
avatar: Avatar
initial: Mi inicial
country: País
no_country: Sin bandera
saved: Perfil guardado.
current_password: Contraseña actual
new_password: Contraseña nueva
new_password_hint: Al menos 6 caracteres. Se cerrará la sesión en tus otros dispositivos.
change_password: Cambiar contraseña
password_changed: Contraseña cambiada.
password_unknown: El salón no respondió, así que tu contraseña puede haber cambiado. Pulsa el botón otra vez para asegurarte.
outcomes:
  won: Victoria
  lost: Derrota
  drawn: Empate
  called_off: Anulada
kinds:
  granted: Fichas iniciales
  topped_up: Recarga diaria
  match_proposed: Apuesta
  stake_added: Apuesta
  stake_returned: Apuesta devuelta
  match_ended: Pago
  match_drawn: Apuesta devuelta por empate
  match_called_off: Apuesta devuelta, partida anulada
  stake_restored: Apuesta devuelta, resultado anulado
  match_reversed: Pago anulado
  entry_held: Inscripción en un torneo
  entry_returned: Inscripción devuelta
  pool_returned: Inscripción devuelta, torneo anulado
  pool_paid: Premio de un torneo
  prizes_reversed: Premios de un torneo revertidos
  adjusted: Ajuste del administrador
  stack_bought: Compra de fichas
  stack_released: Retirada de fichas
  house_rebuy: Recompra gratis de la casa
  house_take_back: Recompra devuelta a la casa
  room_emptied: Fichas devueltas
  room_closed: Fichas devueltas
avatars:
  bear: Oso
  cat: Gato
  chick: Pollito
  crab: Cangrejo
  dog: Perro
  dragon: Dragón
  eagle: Águila
  fox: Zorro
  frog: Rana
  ghost: Fantasma
  koala: Koala
  lion: León
  monkey: Mono
  octopus: Pulpo
  owl: Búho
  panda: Panda
  penguin: Pingüino
  rabbit: Conejo
  shark: Tiburón
  tiger: Tigre
  turtle: Tortuga
  unicorn: Unicornio
  whale: Ballena
  wolf: Lobo
