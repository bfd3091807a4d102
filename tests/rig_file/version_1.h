// Rig files of version 1, for load_quoted() and its like. Every later release must open them, so never edit them.
#ifndef TESTS_RIG_FILE_VERSION_1_H
#define TESTS_RIG_FILE_VERSION_1_H

#define RIG_BY_PATH                                                                                              \
    "{'tonewright_rig': 1,\n"                                                                                    \
    " 'parameters': {'output_gain': -6.5, 'gate_on': true, 'oversampling': '2', 'output_mode': 'calibrated'},\n" \
    " 'midi': {'7': 'output_gain', '11': {'parameter': 'b.level', 'from': 0, 'to': -40}},\n"                     \
    " 'files': {'model': 'amps/amp.nam', 'pedal': 'built-in', 'cabinet': {'path': 'cab.wav', 'channel': 2},\n"   \
    "           'b.cabinet': {'path': 'cab.wav', 'channel': 'both'}}}\n"

/// A Linear model whose taps are 0.5 and 0.25, and a cabinet whose taps are 1 and -0.5.
#define RIG_EMBEDDED                                                                                           \
    "{'tonewright_rig': 1, 'parameters': {'cabinet_gain': 0}, 'files': {\n"                                    \
    " 'cabinet': {'path': 'cab.wav', 'sample_rate': 48000, 'samples': ['AACAPwAAAL8=']},\n"                    \
    " 'model': {'path': 'amp.nam', 'data': '"                                                                  \
    "Qk1BTgIAAAEAAAAAAAEAAAAAAAAAAAAAwk6+ZgAAAABOQU1CIHYyIChPcmlnaW5hbCkAAAAAAAAAAAAAAAAAAACAO0cAAEBBAADAwAAA" \
    "AAB7InZlcnNpb24iOiIwLjcuMCIsImFyY2hpdGVjdHVyZSI6IkxpbmVhciIsImNvbmZpZyI6eyJiaWFzIjpmYWxzZSwicmVjZXB0aXZl" \
    "X2ZpZWxkIjoyfSwid2VpZ2h0cyI6W10sInNhbXBsZV9yYXRlIjo0ODAwMH0AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA" \
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD8AAIA+"                                                                 \
    "'}}}\n"

#endif
