banned_for: Entrada prohibida durante
for_ever: Entrada prohibida para siempre
reason: "Motivo:"
note: Este aviso se quita solo cuando termina la prohibición.
lifted: Ya puedes volver a jugar.
