"""What WhatsApp itself writes in a chat, in the phone's language. Each is a regular expression."""

# The opening notice, for when the mark that iOS puts before it is missing or right-to-left.
ENCRYPTED = (
    "Messages and calls are end-to-end |Your security code with "
    "|Los mensajes y las llamadas están cifrados|Nachrichten und Anrufe sind Ende-zu-Ende"
    "|Les messages et les appels sont chiffrés|I messaggi e le chiamate sono crittografati"
    "|As mensagens e (?:as )?(?:ligações|chamadas) são (?:protegidas|encriptadas)"
    "|Berichten en (?:oproepen|gesprekken) (?:worden|zijn) end-to-end"
    "|Сообщения и звонки защищены|Mesajlar ve aramalar uçtan uca"
    "|Pesan dan panggilan (?:ter|di)enkripsi|الرسائل والمكالمات مشفرة|ההודעות והשיחות מוצפנות"
)

# Android writes these as if the caller had typed them.
MISSED_CALL = (
    "null|Missed (?:voice|video) call|Llamada (?:de voz )?perdida|Videollamada perdida"
    "|Verpasster (?:Sprach|Video)anruf|Appel (?:vocal|vidéo) manqué"
    "|(?:Chamada|Ligação) de (?:voz|vídeo) perdida|Chiamata vocale persa|Videochiamata persa"
    "|Gemiste (?:spraak|video)oproep|Пропущенный (?:аудио|видео)звонок"
    "|Cevapsız (?:sesli|görüntülü) arama|Panggilan (?:suara|video) tak terjawab"
    "|مكالمة (?:صوتية|فيديو) فائتة"
)

# iOS marks a deleted message like a notice, but someone did write it.
DELETED = (
    r"deleted|[Ee]limin(?:ó|aste) este mensaje|(?:gelöscht|supprimé|apagada|eliminato|verwijderd)"
    r"\.?$|supprimé ce message|apagou esta mensagem|eliminato questo|удалено|удалили|silindi"
)

# Only a group has notices with these: its own word, or someone's coming and going.
GROUP = (
    r"\b(?:gr(?:oup|oupe|upo|uppo|oep|up|upę|upy|upul|ubu\w*|upp|uppen?)|Gruppe\w*|груп\w+|nhóm"
    r"|added|left$|joined|añadió|añadiste|hinzugefügt|ajouté|adicionou|aggiunto|toegevoegd)\b"
    "|グループ|群組|群组|그룹|المجموعة|הקבוצה|گروه|ग्रुप|समूह|กลุ่ม"
)
