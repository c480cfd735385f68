"""What column names give away. Every pattern matches a whole name, as `folded` writes it."""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_THING = "(sample|case|patient|subject|serial|row|record|order|invoice|account|customer|item|obs)"

ANONYMOUS = _any(r"(column|col|[vxfc]|var|feat|feature|attr|dim|d|unnamed:?)? ?\d+")
ROW_NUMBER = _any(r"unnamed:? ?\d*", r"index( level \d+)?", "idx|no", r"level \d", "row( ?names?)?")
ID = _any(
    r"(.* )?(id|ids|uid|uuid|guid|ident|identifier|barcode|isbn|ssn|mrn|sku)( \(\d+\))?",
    r"id .*",
    # "userid", but not "acid" or "humid"
    r"(?!(.*(ac|lip|hum|val|flu|sol|liqu|pa|rap|hybr|[^e]o|pept)|(.* )?([bkm]|gr|cov))id$).+id",
    rf"({_THING}|s|sl|sr|roll|phone|ticket|id) ?(no|nr|num|number|#|key)",
    "#|nr|key|serial|phone|subject#?|patient|participant|respondent|sample|case|seqn",
)
CODE = _any(
    r"(.* )?(zip|postal|post|area|country|region|calling|product|class) ?code",
    r"(.* )?(code|zip|fips|plz)",
)
# The answer that a model would be asked for.
TARGET = _any(
    r"(.* )?(class|classes|label|labels|target|cluster|clusters)( ?(id|code|name|index|no))?",
    "y|outcome|diagnosis|species|digit|cell ?type|category|cultivar|variety|genre|group",
    "leiden|louvain|classe|klasse|clase|classification|ground ?truth",
)
CLASS = _any(
    r"(.* )?(type|category|group|status|segment|species|batch|cohort|condition|treatment)",
    r"(.* )?(class|label|cluster)\w*|pclass|(is|has) .*",
    "quality|sex|gender|region|channel|origin|race|ethnicity|site|plate|fold|split|survived",
    "churn|exited|default|state|country|city|department|brand|colou?r|genotype|replicate|donor",
)
COUNT = _any(
    r".*(count|num|score|rating|rate|total|amount|size|level|grade|age|child|qty|quantit).*",
    r".*(freq|times|length|duration|tenure|satisf|scale|room|floor|bath|bed|hour|day|year).*",
    r"(n|nb|nr|no|#) .*|.*[^su]s|.*\(.*\)|.*\d",
)
YEAR = _any(r".*year.*|(.* )?(yr|jahr|ann[ée]e|año).*|season|vintage")
CALENDAR = _any(
    r"(.* )?(month|mnth|weekday|quarter|season)", "year|yr|day|hour|week|day ?of ?(week|year|month)"
)
DATE = _any(
    r"(.* )?(date|datetime|timestamp|time stamp|datum|fecha)( .*)?", r"(created|updated) ?at"
)
CLOCK = _any(r"time( ?\(.*\))?|t|epoch|frame|step")
ACQUISITION = _any(r"time|event ?(length|#|num.*)|cell length|center|offset|width|residual")
PIXEL = _any(r"(pixel|pix|px) ?\d.*", r"\d+x\d+")
EMBEDDING = re.compile(r"(^|[^a-z])(emb|vec)|embedding|vector|2vec|glove")
COMPONENT = _any(r"(x )?(pc|pca|umap|t ?sne|component|comp|lv|factor)\W*\d+\W*", "[xyz]")
POSITION = _any(r"x?(?!\d$)\d[\d /]*( ?(nm|cm 1|hz|\[yr\d+\]))?")  # a year, a date, a wavelength
UNIT = re.compile(
    r"[(\[]([^()\[\]]*[^\d()\[\]][^()\[\]]*)[)\]]$| (mm|cm|km|kg|mg|ppm|pct|usd|eur)$"
)
SCATTER = _any(r"[fs]sc( ?[ahw])?")
METAL = re.compile(r"[a-z]\d{2,3}\)?d[id]\b")
