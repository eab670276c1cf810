how_played: Cómo se juega
how_won: Cómo se gana
log: Registro
pot: Bote
each: "{stake} por jugador"
free: Partida gratis
your_move: Te toca
to_move: "{seats|Juega|Juegan} {seats:player}"
won: Has ganado
lost: "{winners|Gana|Ganan} {winners:player}"
decided: "{winners|Gana|Ganan} {winners:player}"
draw: Empate
place_2: "2.º puesto: {seats:player}"
place_3: "3.er puesto: {seats:player}"
your_place: "Tu puesto: {place} de {count}"
called_off: Partida anulada
paid_to: "{name} recibe"
fee: Comisión {fee}
stakes_returned: Se devuelven las apuestas
reversed: Pago anulado, y apuestas devueltas
admin_reason: "Motivo del administrador:"
resign: Abandonar
resign_title: "¿Abandonar la partida?"
resign_note: Pierdes la partida, y lo apostado se queda en el bote.
share: Compartir
share_note: Cualquiera con este enlace puede mirar, sin tener cuenta.
share_note_members: Cualquier miembro con este enlace puede mirar.
share_private: Esta partida es privada. Quien tenga el enlace puede leer su chat y ver su repetición.
renew_link: Cambiar el enlace
link_renewed: Los enlaces anteriores ya no funcionan.
new_game: Otra partida
replay: Repetición
first: Primer paso
back: Paso anterior
play: Reproducir
pause: Pausar
forward: Paso siguiente
last: Último paso
step: Paso
step_of: Paso {step} de {steps}
share_step: Enlace a este paso
waiting: "Pendiente de envío: {move}"
still_waiting: "Una jugada a la vez. Falta enviar: {move}"
your_last_move: tu jugada
automatic_move: "Tiempo agotado: jugada automática de {seats:player}."
your_automatic_move: "Tiempo agotado: se jugó por ti."
absent: "{seats:player} {seats|está ausente|están ausentes}."
you_are_absent: Estás ausente. Haz una jugada para volver.
returned: "{seat:player} ha vuelto."
you_returned: Has vuelto, con todo tu tiempo.
you_resigned: Has abandonado
you_are_out: Has quedado fuera
offers:
  offer_draw: Ofrecer tablas
  claim_draw: Reclamar tablas
  offer_takeback: Pedir deshacer tu jugada
  abort: Cancelar la partida
  accept_draw: Aceptar las tablas
  decline_draw: Rechazar las tablas
  accept_takeback: Aceptar deshacer la jugada
  decline_takeback: Rechazar deshacer la jugada
  short:
    offer_draw: Tablas
    claim_draw: Reclamar
    offer_takeback: Deshacer
    abort: Cancelar
  theirs_draw: Te ofrecen tablas
  theirs_takeback: "¿Le dejas deshacer?"
  own_draw: Has ofrecido tablas
  own_takeback: Has pedido deshacer
  declined_draw: No aceptan las tablas.
  declined_takeback: No aceptan deshacer.
