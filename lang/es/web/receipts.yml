# Los recibos firmados por el salón, que este navegador guarda.
title: Recibos
note: El salón firma cómo terminó cada una de tus partidas y manos. Con esos recibos, un auditor puede demostrar que se reescribió el historial. Este navegador guarda las últimas {most} partidas y {most} manos, así que descárgalos de vez en cuando.
key: La clave del salón
save_all: Descargar mis recibos
none: Este navegador aún no tiene recibos.
save: Descargar el recibo
sound: El salón ha firmado este resultado.
as_kept: El salón ha firmado este resultado, y este navegador guarda el recibo.
unsound: El recibo del salón tiene una firma incorrecta, o corresponde a otra cosa.
differs: El salón firma ahora un registro distinto del que guarda este navegador. Descarga el recibo y enséñaselo a un auditor.
missing: "El salón no da ahora un recibo de esto: {cause}"
