other: El salón lo rechazó.
unauthorized: Entra con tu cuenta para hacerlo.
not_seated: No tienes asiento en esta partida.
forbidden: No puedes hacer eso.
banned: Tienes prohibida la entrada a este salón.
not_found: Aquí no hay nada con ese nombre.
illegal_move: Las reglas no permiten esa jugada.
not_your_turn: No es tu turno.
stale_turn: Ese turno terminó antes de que llegara tu jugada.
match_over: La partida ha terminado.
table_full: Esa mesa está llena.
table_closed: Esa mesa se ha cerrado.
too_few_players: Hacen falta más jugadores.
insufficient_funds: No tienes fichas suficientes.
username_taken: Ese nombre ya está en uso. Prueba otro.
too_large: Es demasiado largo.
invalid: El salón no puede aceptarlo.
rate_limited: Vas demasiado rápido. Espera un momento y reinténtalo.
unavailable: El salón no responde. Reinténtalo en un momento.
