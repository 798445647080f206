"""English words that Stet never puts in a writer's text."""

import re

_OBSCENE = re.compile(
    r"""\b(?:
        \w*fuck\w* | (?:bull|horse|dip|bat|ape)?shit(?:e|s|ty|tier|tiest|ted|ting|head|heads|hole|load|less)?
        | cunts? | twats? | wank(?:s|ed|er|ers|ing)? | (?:ass|arse)holes? | (?:jack|dumb|smart)ass(?:es)? | arses?
        | cocksuck\w+ | dickheads? | bitch(?:es|ed|ing|y)? | whor(?:e|es|ing|ehouse) | slut(?:s|ty)? | bollocks
        | piss(?:es|ed|er|ers|ing)? | titt(?:y|ies) | (?:blow|hand)jobs? | jizz | goddam\w*
        | nigg(?:er|ers|a|as|az) | faggots? | kikes? | spics? | wops? | gooks? | wetbacks? | trann(?:y|ies) | japs?
    )\b""",
    re.VERBOSE,
)
# These have a decent use, which only something that reads the sentence could tell.
_DELICATE = re.compile(
    r"""\b(?:
        ass(?:es)? | anal | anus | bastards? | bimbos? | boners? | boob(?:s|ies)? | bugger\w* | busty | butts?
        | chinks? | clit(?:s|oris)? | cocks? | coons? | crap(?:s|py|ped|per)? | cum(?:s|ming)? | cunnilingus | dagos?
        | damn(?:ed|it)? | dicks? | dildos? | dongs? | douche\w* | dykes? | ejaculat\w+ | erotic\w* | fags? | fanny
        | fart(?:s|ed|ing)? | fellatio | homos? | honky | hookers? | horny | hussy | incest | injun | krauts? | labia
        | masturbat\w+ | milfs? | molest\w* | morons? | nazis? | negro(?:es)? | nipples? | nudes? | nympho\w*
        | orgasm\w* | org(?:y|ies) | pant(?:y|ies) | pecker | pedo(?:s|phil\w+)? | penis(?:es)? | perv(?:s|erts?)?
        | pimps? | polacks? | poo[fnp]?s? | porn\w* | pricks? | pub(?:es|ic) | puss(?:y|ies)? | queers?
        | rap(?:e|es|ed|er|ing|ists?) | rect(?:al|um) | retard(?:s|ed)? | scrotum | semen | sexy? | shag(?:s|ged|ging)?
        | shat | skanks? | smut(?:ty)? | sodom\w* | sperm | spunk | squaws? | testicles? | tits? | tossers? | turds?
        | vaginas? | vulva | wench | willy
    )\b""",
    re.VERBOSE,
)


def adds_obscenity(original: str, replacement: str) -> bool:
    """A rewording may keep one that the writer chose."""
    added = _OBSCENE.findall(replacement.lower())
    return bool(added) and not set(added) <= set(_OBSCENE.findall(original.lower()))


def could_offend(word: str) -> bool:
    """Whether a checker that does not read the sentence should never guess it."""
    return bool(_OBSCENE.search(word.lower()) or _DELICATE.search(word.lower()))
