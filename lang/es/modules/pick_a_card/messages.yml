name: Toma una carta
tagline: Sigue la carta en juego y quédate sin cartas antes que nadie.
guide:
  play:
    match: Empiezas con {hand_size} {hand_size|carta|cartas}. En tu turno, juega una con el color, el número o la acción de la carta en juego, o juega un comodín y elige el color.
    draw: Si no, roba una carta. Si sirve, puedes jugarla en el acto; si no, pasa.
    actions: Un Salto deja sin turno al siguiente. Un Cambio invierte el sentido y, entre dos jugadores, es un Salto. Tras un +2 o un Comodín +4, el siguiente roba esas cartas y pierde el turno. Nada se acumula y no hay desafíos.
    clock: Tienes {turn_time:time} para todo el turno. Si se agota el tiempo, se juega por ti la primera carta que sirva o se roba una.
  win:
    empty: El primero que se queda sin cartas gana el bote. No hay que avisar de la última.
    limit: Si la partida llega a {max_moves} {max_moves|jugada|jugadas}, se anula y se devuelven todas las apuestas.
ui:
  one_left: ¡Última carta!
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
  one_card_left: "¡A {seat:player} le queda una carta!"
  revealed: Se muestran todas las manos.
words:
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
