# What the card games share.
your_hand: Tu mano
hand_of: Mano de {name}
draw: Robar
draw_pile: Robar una carta
pass: Pasar
next: Sigue
skipped: Pierde el turno
passed: Pasa
in_play: Color en juego
top: Carta en juego
no_colour: Aún sin color
choose_colour: Elige el color.
how_many: ¿Cuántas juegas?
copies: Jugar {copies}
play_or_draw: Juega una carta o roba.
must_draw: Ninguna sirve. Roba una carta.
play_or_pass: Juega la carta robada o pasa.
must_pass: Ahora pasa.
