name: Uno
tagline: Suelta tus cartas, pasa el castigo y destapa el farol.
guide:
  play:
    match: Empiezas con {hand_size} {hand_size|carta|cartas}. En tu turno, juega una con el color o la figura de la carta de arriba, o juega un comodín y elige el color.
    unless_default_rules_has_loose_draw: Si no, roba una carta y pasa. La carta robada espera a tu próximo turno.
    if_default_rules_has_loose_draw: Si no, roba una carta. Si sirve, puedes jugarla en el acto; si no, pasa.
    actions: Un Salto deja sin turno al siguiente. Un Cambio invierte el sentido y, entre dos jugadores, es un Salto. Un +2 o un Comodín +4 castiga al siguiente, que roba todo el castigo y pierde el turno.
    challenge: Un Comodín +4 es un farol si quien lo juega tenía el color en juego. Si con él empezó tu castigo, puedes desafiarlo y ver esa mano. Si era un farol, roba el castigo quien lo jugó; si te equivocas, robas dos cartas más.
    if_default_rules_has_chainable: "Encadenable: responde a un +2 con cualquier +2, o a cualquier carta de castigo con un Comodín +4. El total pasa al siguiente."
    if_default_rules_has_reversible: "Reversible: un Cambio del color del castigo lo devuelve, y cualquier Cambio lo devuelve otra vez."
    if_default_rules_has_skippable: "Saltable: un Salto del color del castigo se lo pasa al siguiente, y cualquier Salto lo pasa otra vez."
    if_default_rules_has_cancelable: "Cancelable: un Salto del color del castigo lo anula, y nadie roba."
    if_default_rules_has_multiple: "Múltiple: las cartas idénticas pueden jugarse juntas. Los castigos se suman; los Saltos y los Cambios actúan una sola vez."
    if_default_rules_has_unlimited: "Ilimitado: cada carta sale al azar de la baraja entera, así que contar cartas no sirve."
    start: Se reparte {start_delay:time} después de sentarse el segundo jugador, o en cuanto se llena la mesa.
    if_late_join: También puedes unirte a una partida empezada, con la misma apuesta. Recibes una mano del tamaño medio y juegas en último lugar.
    clock: Tienes {turn_time:time} para todo el turno. Si se agota el tiempo, robas el castigo pendiente; si no lo hay, se juega por ti la primera carta que sirva o se roba una.
  win:
    empty: El primero que se queda sin cartas gana el bote. Tu última carta se anuncia sola.
    score: El ganador suma las cartas de las demás manos. Los números valen su cifra, las acciones 20 y los comodines 50. Los puntos no cambian el bote.
    limit: Si la partida llega a {max_moves} {max_moves|jugada|jugadas}, se anula y se devuelven todas las apuestas.
ui:
  challenge: Desafiar
  take: Robar {count}
  facing: "{seat:player} debe responder o robar {count}."
  you_face: Responde al castigo o roba {count} cartas.
  you_must_take: Tienes un castigo de {count} cartas.
  may_challenge: ¿Ese +4 era un farol? Desafía a {seat:player} o roba {count}.
  shown: "{seat:player} tenía"
  one_left: ¡Uno!
  bluff: ¡Farol!
  honest: Sin farol
  cancelled: Anulado
  joined: Entra
  score: Quien gana suma {score}.
  join: Unirse a la partida
  join_for: Unirse por {stake} {stake|ficha|fichas}
log:
  dealt: "{dealer:player} reparte {count} {count|carta|cartas} a cada uno."
  received: "{seat:player} recibe {cards:word}."
  turned_up: "La primera carta es {card:word}."
  played: "{seat:player} juega {cards:word}."
  named: "{seat:player} elige el {colour:word}."
  skipped: "{seat:player} pierde el turno."
  reversed: El juego cambia de sentido.
  drew: "{seat:player} roba {count} {count|carta|cartas}."
  passed: "{seat:player} pasa."
  penalised: "{seat:player} roba {count} {count|carta|cartas} de castigo."
  reshuffled: Los descartes forman un mazo nuevo de {count} {count|carta|cartas}.
  one_card_left: "A {seat:player} le queda una carta. ¡Uno!"
  revealed: Se muestran todas las manos.
  threatened: "{seat:player} se enfrenta a un castigo de {count} cartas."
  cancelled: "{seat:player} anula el castigo de {count} cartas."
  challenged: "{seat:player} desafía a {accused:player}: {verdict:word}."
  hand_shown: "{seat:player} te muestra {cards:word}."
  dealt_in: "{seat:player} entra con {count} {count|carta|cartas}."
  scored: "{seat:player} suma {score} {score|punto|puntos}."
words:
  bluff: era un farol
  honest: no era un farol
  strict: Reglas estrictas
  cancelable: Cancelable
  chainable: Encadenable
  loose_draw: Robo libre
  multiple: Múltiple
  reversible: Reversible
  skippable: Saltable
  unlimited: Ilimitado
  empty_hand: alguien se quedó sin cartas
  r: rojo
  g: verde
  b: azul
  y: amarillo
  r0: 0 rojo
  r1: 1 rojo
  r2: 2 rojo
  r3: 3 rojo
  r4: 4 rojo
  r5: 5 rojo
  r6: 6 rojo
  r7: 7 rojo
  r8: 8 rojo
  r9: 9 rojo
  rr: Cambio rojo
  rs: Salto rojo
  r+2: +2 rojo
  g0: 0 verde
  g1: 1 verde
  g2: 2 verde
  g3: 3 verde
  g4: 4 verde
  g5: 5 verde
  g6: 6 verde
  g7: 7 verde
  g8: 8 verde
  g9: 9 verde
  gr: Cambio verde
  gs: Salto verde
  g+2: +2 verde
  b0: 0 azul
  b1: 1 azul
  b2: 2 azul
  b3: 3 azul
  b4: 4 azul
  b5: 5 azul
  b6: 6 azul
  b7: 7 azul
  b8: 8 azul
  b9: 9 azul
  br: Cambio azul
  bs: Salto azul
  b+2: +2 azul
  y0: 0 amarillo
  y1: 1 amarillo
  y2: 2 amarillo
  y3: 3 amarillo
  y4: 4 amarillo
  y5: 5 amarillo
  y6: 6 amarillo
  y7: 7 amarillo
  y8: 8 amarillo
  y9: 9 amarillo
  yr: Cambio amarillo
  ys: Salto amarillo
  y+2: +2 amarillo
  w: Comodín
  w+4: Comodín +4
