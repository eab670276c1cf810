title: Condiciones
usual: Las habituales
reset: Volver a las habituales
other: Otro
typed: "{what}: otro valor"
is_on: Sí
is_off: "No"
clock: Reloj {clock}
turn: "{time} por turno"
unrated: No puntúa
first_host: Empieza {host}
first_rival: No empieza {host}
first_seated: quien se siente primero
own_first_host: Empiezas tú
own_first_rival: Empieza tu rival
waits_offline: Esta mesa espera aunque sus jugadores no estén conectados.
names:
  turn_time: Tiempo por turno
  clock: O un reloj para todas tus jugadas
  first: Quién empieza
  rated: Puntúa
  rules: Variantes
  draws: Tablas por repetición o 50 jugadas
  size: Tamaño del tablero
  rows: Filas
  columns: Columnas
  points: Puntos para ganar
  dice: Dados por jugador
  wild_ones: Los unos son comodines
  best_of: Al mejor de
  wins_needed: Rondas para ganar
  hand_size: Cartas repartidas
  starting_points: Puntos iniciales
  small_blind: Primera ciega pequeña
  hands_per_level: Manos hasta subir las ciegas
  infinite: Las marcas viejas se borran
  flor: Con flor
values:
  first:
    random: Al azar
    host: "Yo"
    rival: Mi rival
  draws:
    automatic: Automáticas
    claimed: Si se reclaman
  rules:
    none: Ninguna
hints:
  time: Con una hora o más puedes jugar a lo largo de días, y pierde quien agota su turno.
  clock: Minutos por jugador + segundos que suma cada jugada. Si se agota tu reloj, pierdes.
  rated: Una partida gratis que no puntúa permite deshacer jugadas, si el juego lo admite.
refused:
  time: Escribe un tiempo de hasta 14 días con su unidad, como 45s, 2m, 12h o 5d.
  clock: Escribe un reloj como 5+3, 10m o 90s+2s. Admite de 1 segundo a 14 días, más un día por jugada como mucho.
