"""The rule of thumb that playouts follow: what makes an attack appealing.

The proportions were fitted by self-play between fighters with plain dice.
"""

FOR_STAKE = 4  # For each half point by which the capture moves the lead.
FOR_FACE_TAKEN = 8  # For each pip on the captured dice, which threaten nobody any more.
FOR_REROLL = 6  # For each half pip that the attackers can expect to gain by their reroll.

# Only the fast path can afford these.
FOR_SAFETY = 310  # If no die whose loss would lose the round is left open to a Power attack.
FOR_EXPOSURE = -140  # For each die left within reach of any attack, in proportion to its worth.
