you: Tú
winner: Gana
absent: Ausente
empty_seat: Asiento libre
empty: vacía
picked_up: pieza levantada
can_land: la pieza puede ir aquí
repeated: Esta posición se ha dado {times} veces. Una más y son tablas.
draw_in: Tablas en {moves} {moves|jugada|jugadas} si no hay avances.
chips: "{amount|ficha|fichas}"
minus: "Bajar: {what}"
plus: "Subir: {what}"
die: Dado con un {face}
hidden_die: Dado oculto
face_down: Carta boca abajo
card: "{rank} de {suit}"
french:
  t: "10"
  j: Jota
  q: Reina
  k: Rey
  a: As
  suit_c: tréboles
  suit_d: diamantes
  suit_h: corazones
  suit_s: picas
spanish:
  b: bastos
  c: copas
  e: espadas
  o: oros
colours:
  r: Rojo
  g: Verde
  b: Azul
  "y": Amarillo
  w: Comodín
  reverse: Reversa
  skip: Salto
