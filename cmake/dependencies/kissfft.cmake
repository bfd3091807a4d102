tw_recipe(SOURCES kiss_fft.c kiss_fftr.c HEADERS . PUBLIC_DEFINES kiss_fft_scalar=float LICENCE COPYING LICENSES/BSD-3-Clause)
