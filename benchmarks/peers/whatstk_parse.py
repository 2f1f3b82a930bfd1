"""whatstk parses a WhatsApp chat, and stores nothing. Prints the messages and the seconds taken."""

import sys
import time

from whatstk import df_from_whatsapp

if __name__ == "__main__":
    started = time.perf_counter()
    messages = len(df_from_whatsapp(sys.argv[1]))
    print(messages, time.perf_counter() - started)
