"""What the modules that use NumPy share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# glibc returns freed memory to the system, to be faulted in again for the next temporary array,
# until it has seen one large block freed. This one is never touched, so it costs nothing.
np.empty(2**24, np.uint8)
