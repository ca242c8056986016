/* The version of the library, the program and the packages. The Makefile reads it from here. */
#ifndef GOLDPIN_VERSION_H
#define GOLDPIN_VERSION_H

#define GP_VERSION "0.1.0"

#endif
