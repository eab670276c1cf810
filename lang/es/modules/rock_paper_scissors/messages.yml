name: Piedra, papel o tijera
tagline: Tres gestos y un rival al que adivinar.
guide:
  play:
    pick: Los dos jugadores eligen a la vez piedra, papel o tijera. La elección es definitiva y queda oculta hasta que ambos han elegido.
    clock: Tienes {turn_time:time} para elegir. Si se agota el tiempo, se elige al azar por ti.
  win:
    round: La piedra vence a la tijera, la tijera al papel y el papel a la piedra. Si hay empate, la ronda se repite.
    match: El primero en ganar {wins_needed} {wins_needed|ronda|rondas} se lleva el bote.
log:
  picked: "{seat:player} ya ha elegido."
  sealed: ""
  shown: "Se abren las manos: {picks:word}."
words:
  rock: piedra
  paper: papel
  scissors: tijera
ui:
  thinking: Eligiendo…
  picked: Ya eligió
  first_to: Gana quien llegue a {wins_needed}
  won: "{seat:player} ha ganado {rounds} {rounds|ronda|rondas}"
