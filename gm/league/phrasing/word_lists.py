"""The closed lists: words that change nothing in an order, and words that mean it is none."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


POLITENESS = """
    please | kindly | ok | okay | alright | righto | right | oh | also | plus | just | now | too
    | again | instead | as well | mate | ps | p . s | btw | go ahead and | go on | for me
    | my | our | new
    | (hi | hey | hello | gday | morning | dear | yo) [there | all | gm | <person>]
    | [many] (thanks | thank you | thx | ty | cheers | ta) [heaps | a lot | so much | <person>]
    | [for] this (week | round | weekend | game | match | series | time | one) | for now | today
    | from now on | [my] (orders | changes | order | change) [for this week] :
    | lets | (can | could | would | will) you | (can | could) (we | i)
    | (i | we) (want | would like | need) [you] [to] | [it is] time to | make sure [to]
    | [kind | best] regards [,] [<person>] | all good | that is (all | it) [for now | for this week]
"""
"""A pattern for all that may stand around an order and leave it sure."""

INTENTIONS = """
    (i | we) will | (i am | we are) [going to | gonna] | gonna | ill | i think | i reckon
    | (i | we) should | (do not forget | remember) to | no (thanks | thank you)
    | actually | yes | yeah | yep | make (that | it) | i meant | correction
"""
"""A pattern for what makes an order likely, but not sure."""

SKIPPED = word_set("the my our please mr : =")
"""These may stand between any two parts of a phrase."""

LOOSELY_SKIPPED = word_set(
    "a an it him them their his some bit go run crack chance turn into side team straight back up "
    "to at as be is goes gets can should have take do new really spot position role over all of"
)
"""So may these, but the order is then only offered."""

SENTENCE_ENDS = word_set(". ! ?")
BREAKS = SENTENCE_ENDS | word_set(", ; - + ( ) : ... and but so because then")
BEFORE_A_REMARK = SENTENCE_ENDS | word_set(", ; - ( ) because") | {""}

NEGATIONS = word_set("not no never nor neither without stop avoid hardly nah nope dont")
CONDITIONS = word_set(
    "if unless when whenever once until till provided providing assuming depending depends "
    "whether otherwise else only except should"
)
CHOICES = word_set("or either / versus vs")
HEDGES = word_set(
    "maybe perhaps might may could would possibly probably tempted tempting thinking considering "
    "wondering wonder wish imagine suppose nearly almost unsure hope hoping idea"
)
PAST = word_set(
    "was were had have has did been last ago yesterday earlier already used previously tried "
    "wanted meant forgot thought played went regret remember"
)
FUTURE = word_set(
    "will next later tomorrow soon eventually someday sometime after before going gonna finals "
    "planning year season monday tuesday wednesday thursday friday"
)
REPORTS = word_set(
    "said says say saying told tells reckons reckoned thinks suggests suggested suggestion "
    "advice remind heard wants asked wrote according example eg rumour \" ' ~"
)
RETRACTIONS = word_set(
    "kidding joking joke jk ignore disregard scratch scrap nevermind forget wait psych sarcasm"
)
OTHER_PEOPLE = word_set(
    "you they he she your their his someone somebody everyone nobody who assistant computer "
    "caretaker people anyone"
)
QUESTION_WORDS = word_set("should shall why what how who which where is are am do does did any")
DOUBTS = NEGATIONS | CONDITIONS | CHOICES | HEDGES | FUTURE | REPORTS | RETRACTIONS
GUARDS = DOUBTS | PAST
"""Any of these, unexplained and in an order's own clause, means that it is no order."""

WISHES = word_set("want like need try go have get think reckon prefer with keep")
PREPOSITIONS = word_set("for against in on at to with from this as all every by up of")
LINKING_VERBS = word_set("is was has looks looked needs deserves played plays keeps seems can")

REMARKS = word_set(
    """
    he him his we us our i me my it they them that this the a an is are am was were be been has
    have had looks looked looking seems needs need deserves deserve earned played plays playing
    very so too really pretty bit much more far way just still all such quite absolutely totally
    of in on at to for with up out there here last week game match round form lately again
    good great better best brilliant superb excellent awesome amazing nice fine solid strong quick
    fast tall big fresh fit hot fire gun star legend beast bargain cheap worth ready well done
    bad worse worst hopeless useless awful terrible rubbish dreadful poor slow old weak cold shocker
    tired cooked knackered exhausted injured hurt sore struggling
    sick lame gone shot flying killing dominating due keen unfit unstoppable washed past liability
    chance shot go run rest break spell change win loss result luck what lad kid guy boys lads
    sorry honest honestly obviously trust come fingers crossed height pace speed legs goals points
    """
)
"""A clause of nothing but these and names is an aside, which leaves an order sure."""

EVERYDAY_WORDS = (
    GUARDS
    | OTHER_PEOPLE
    | QUESTION_WORDS
    | WISHES
    | PREPOSITIONS
    | REMARKS
    | word_set("some and but off over back down about than then make take give them these those")
)
"""None of these is ever a misspelt name, and a keyword followed by them is likely chat."""
