"""The array type of the modules that use NumPy. Importing it also makes their arrays quicker."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

LARGE_BLOCK_BYTES = 2**24  # 16 MB, which is more than most temporary arrays need

# On Linux, the C library hands the memory of each large array back to the system when it is freed,
# and must slowly fetch it again for the next. But once it has seen a block freed, it keeps memory
# of up to that size for reuse. So make one and drop it. It is never touched, so it costs nothing.
np.empty(LARGE_BLOCK_BYTES, np.uint8)
