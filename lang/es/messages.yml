# Textos comunes a todos los juegos. El messages.yml de cada juego puede reescribir cualquiera.
language: Español
log:
  automatic: Se hace una jugada automática por {seat:player}.
  resigned: "{seat:player} abandona."
  joined: "{seat:player} se une a la partida."
  resumed: El juego sigue tras un corte y el turno vuelve a empezar.
  ended: "Termina la partida: {reason:word}."
  called_off: "Se anula la partida y se devuelven todas las apuestas: {reason:word}."
  round_won: "{seat:player} gana la ronda."
  round_tied: Nadie gana la ronda.
words:
  decimal_mark: ","
  resigned: abandono
  rounds: rondas suficientes ganadas
  board_full: el tablero está lleno
  last_one_in: solo queda un jugador
  time_limit: superó su límite de tiempo
  move_limit: superó su límite de jugadas
  outage: la sala estuvo caída demasiado tiempo
  rules_error: fallaron las reglas del juego
  replay_mismatch: su registro ya no se reproduce igual
  admin: un administrador la detuvo
