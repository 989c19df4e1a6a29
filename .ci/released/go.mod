// This file keeps the large exports beside it out of the module that users download.
module released
