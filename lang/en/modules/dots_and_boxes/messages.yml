name: Dots and Boxes
tagline: Draw a line, close a box, go again.
guide:
  play:
    move: Take turns drawing a line between two neighbouring dots, across or upright, on a sheet {columns} boxes wide and {rows} high.
    box: The fourth side of a box makes it yours, whoever drew the others, and you must then draw one more line. You never have to close a box.
    clock: You have {turn_time:time} for each line. If it runs out, one is drawn for you at random.
  win:
    boxes: Once every line is drawn, whoever has more boxes wins the pot.
    draw: Equal counts are a draw, and both stakes go back.
log:
  drew: "{seat:player} draws {line}."
  closed: "{seat:player} closes {boxes|a box|two boxes}."
words:
  boxes: the boxes are counted
ui:
  first: Circles
  second: Diamonds
  free: "{line}, not drawn"
  drawn: "{line}, drawn by {seat:player}"
  closes: closes a box
  again: Your box. Draw again
