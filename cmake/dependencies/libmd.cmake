tw_recipe(SOURCES src/md5.c src/md5hl.c src/sha2.c src/sha256hl.c HEADERS include DEFINES SHA256_ONLY HAVE_UNISTD_H
    LICENCE COPYING)
