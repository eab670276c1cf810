name: Reflejos
tagline: Espera la luz y adelántate.
guide:
  play:
    wait: Cada ronda empieza a oscuras. Tras una espera al azar, de entre {min_wait:time} y {max_wait:time}, las dos dianas se encienden a la vez. Toca la tuya cuanto antes.
    clock: La luz dura {react_time:time}. Si nadie reacciona, la ronda se repite.
    timing: La sala mide cada toque cuando le llega, así que una conexión lenta juega en tu contra.
  win:
    round: El primer toque tras la luz gana la ronda. Tocar a oscuras es una salida en falso y le da la ronda a tu rival.
    match: El primero en ganar {wins_needed} {wins_needed|ronda|rondas} se lleva el bote.
log:
  darkened: Las dianas se apagan.
  lit: Las dianas se encienden.
  clicked: "{seat:player} reacciona en {reaction_ms} ms."
  false_start: "{seat:player} hace una salida en falso."
ui:
  target: Diana
  dark: Espera…
  lit: "¡YA!"
  clicked: "{time_ms} ms"
  false_start: SALIDA EN FALSO
  missed: Muy tarde
  status_dark: Espera la luz
  status_lit: "¡Ya!"
  status_clicked: "{seat:player} llegó antes"
  status_false_start: "{seat:player} se adelantó"
  status_missed: Nadie reaccionó
  times: Tiempos de reacción de {seat:player}
  hint: Toca tu diana o pulsa Espacio.
  hint_touch: Toca tu diana.
