"""The array type of the modules that use NumPy. Importing it also makes their arrays quicker."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

LARGE_BLOCK_BYTES = 2**24  # 16 MB, which is more than most temporary arrays need

# On Linux, the C library gives a freed large array's memory back to the system, and is slow to get
# more for the next array. But after one block is freed, the library keeps memory of up to that size
# for reuse. So make a large block and drop it. Nothing is written to the block, so this is free.
np.empty(LARGE_BLOCK_BYTES, np.uint8)
