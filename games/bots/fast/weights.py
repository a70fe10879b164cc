"""The rule of thumb that playouts follow: what makes an attack appealing.

The proportions were fitted by self-play between fighters with plain dice.
"""

FOR_STAKE = 3  # For each half point by which the capture moves the lead.
FOR_FACE_TAKEN = 8  # For each pip on the captured dice, which threaten nobody any more.
FOR_REROLL = 6  # For each half pip that the attackers can expect to gain by their reroll.
