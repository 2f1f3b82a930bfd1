"""What version 2 left in its inbox and outbox: every kind, and every field."""

from bot.core import messages as m
from bot.telegram.outbox import Outgoing
from bot.telegram.updates import Arrival, Route

ANN = {"chat": 1, "user": 1, "time": 1772809200}
ROUTE = Route(message=5, topic=6, tap="t", replaceable=True)

INBOX = [
    *(
        Arrival(incoming, ROUTE, update_id=8, mark="m", date=99)
        for incoming in [
            m.Text(**ANN, text="/odds sam", source="7:1:5", user_name="Ann", anonymous=True),
            m.Edit(**ANN, text="/odds kim", source="7:1:5"),
            m.Tap(**ANN, data="sealed", quoted="/odds"),
            m.File(**ANN, upload=m.Upload(ref="ref", size=12, name="jobs.csv")),
            m.Forward(**ANN, name="Sam", sent_at=98),
            m.Other(**ANN, album="a"),
            m.Connected(**ANN, enabled=False),
            m.Joined(**ANN),
            m.Moved(**ANN, moved_to=-3),
            m.Blocked(**ANN),
            m.Missed(**ANN),
        ]
    ),
    Arrival(m.Seen(**ANN, contact=7, name="Lee", outgoing=True), link="a connection"),
]

OUTBOX = [
    Outgoing(1, 1, "A card", keys=[[m.Key("Undo", data="sealed"), m.Key("Go", url="tg://")]]),
    Outgoing(-100, 1, "A bet", replaces=4, quotes=5, topic=6, shared=True),
    Outgoing(1, 1, "A file", attachment=m.Attachment(name="a.csv", content=b"name")),
    Outgoing(1, 1, "A check-in", expires=1772812800),
    Outgoing(1, 1, "For a stranger", rank=m.Rank.GUEST, withdrawn=True),
]
