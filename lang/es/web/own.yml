name: Nombre
name_hint: Entrarás con el nombre nuevo. Conservas tus partidas y tus fichas, y cualquiera podrá usar el anterior.
rename: Cambiar nombre
renamed: Ahora te llamas {name}.
data: Tus datos
data_note: Descarga todo lo que este salón guarda sobre ti, o deja el salón para siempre.
export: Descargar mis datos
erase: Borrar mi cuenta
erase_title: ¿Borrar la cuenta {name}?
erase_note: Se borran tu nombre, tu contraseña, tus direcciones y tu chat, y tus fichas pasan a la casa. Tus partidas quedan con un nombre neutro. No se puede deshacer.
erase_for_good: Sí, borrar
erase_other: Borrar
erase_whom: Borrar a {player}
erase_other_note: Se borran el nombre, la contraseña, las direcciones y el chat, termina cualquier veto de la cuenta y sus fichas pasan a la casa. Sus partidas quedan con un nombre neutro. No se puede deshacer.
former_name: Exjugador {mark}
blocks: Bloqueados y silenciados
blocks_hint: Para bloquear o silenciar a alguien, abre su página o pulsa su nombre en un chat.
blocks_note: Quien bloquees no podrá invitarte. No verás el chat de quien silencies.
blocked:
  add: Bloquear invitaciones
  remove: Desbloquear
  is: con bloqueo
muted:
  add: Silenciar chat
  remove: Dejar de silenciar
  is: en silencio
