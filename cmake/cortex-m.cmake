# A toolchain file for a Cortex-M with a floating-point unit, with GCC and picolibc. Set CORTEX to m7, m4 or m33.
set(CORTEX m7 CACHE STRING "The processor")
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CORTEX)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_C_FLAGS_INIT "--specs=picolibc.specs -mcpu=cortex-${CORTEX} -mfloat-abi=hard -ffunction-sections -fdata-sections")
