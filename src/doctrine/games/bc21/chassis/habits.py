"""The numbers that the standard chassis plays by, and that no knob sets."""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64


@final
@dataclass(frozen=True, eq=False, repr=False)  # those two would slow every start
class Habits:
    """The defaults are edition v1, and never change. A distance is in steps unless it says so.

    A period, a divisor or a "one in" is at least 1. knobs.py quotes some of these numbers.
    """

    # Shares of builds
    opening_rounds: i64 = 150  # rounds for which the opening's shares hold
    spam_slanderer_percent: i64 = 35  # of builds in the opening muck_spam
    spam_muckraker_percent: i64 = 46  # of builds in the opening muck_spam
    turtle_slanderer_percent: i64 = 55  # of builds in the opening slanderer_turtle
    turtle_muckraker_percent: i64 = 22  # of builds in the opening slanderer_turtle
    balanced_slanderer_percent: i64 = 45  # of builds in the opening balanced
    balanced_muckraker_percent: i64 = 35  # of builds in the opening balanced
    late_slanderer_divisor: i64 = 3  # divides their share once compounding stops
    credit_limit: i64 = 200  # the most that a kind is owed, in percent of a build
    muckraker_overdraft: i64 = 100  # percent of a build beyond their share; at most credit_limit

    # Each politician_size_curve. A strike is one attacker that can take a Center alone.
    cheap_first_guard: i64 = 14  # influence of a guard at first
    cheap_last_guard: i64 = 16  # influence of a guard at most
    cheap_attacker_percent: i64 = 15  # of the funds, for an attacker
    cheap_strike_percent: i64 = 66  # of the funds at most, for a strike
    ramp_first_guard: i64 = 16  # influence
    ramp_last_guard: i64 = 30  # influence
    ramp_attacker_percent: i64 = 45  # of the funds
    ramp_strike_percent: i64 = 66  # of the funds
    fat_first_guard: i64 = 16  # influence
    fat_last_guard: i64 = 40  # influence
    fat_attacker_percent: i64 = 75  # of the funds
    fat_strike_percent: i64 = 95  # of the funds

    # Each flank_policy
    screen_large_one_in: i64 = 1  # a rich Center makes one muckraker in this many large
    screen_call_out: i64 = 12  # steps from which a guard answers a call
    screen_spare_guards: i64 = 4  # guards that a threatened Center wants beyond one a muckraker
    hunt_large_one_in: i64 = 4  # muckrakers
    hunt_call_out: i64 = 6  # steps
    hunt_spare_guards: i64 = 0  # guards
    flank_large_one_in: i64 = 2  # muckrakers
    flank_call_out: i64 = 6  # steps
    flank_spare_guards: i64 = 0  # guards

    # What a Center builds
    largest_slanderer: i64 = 949  # influence; a larger one returns less than a third on top
    guard_growth_rounds: i64 = 40  # rounds in which new guards grow by 1 influence
    idle_funds: i64 = 2000  # influence above which a guard gets a share of the funds
    idle_guard_percent: i64 = 10  # that share
    smallest_attacker: i64 = 70  # influence
    base_guards: i64 = 2  # guards in sight above which every politician may be an attacker
    guard_cover_percent: i64 = 50  # more such guards, for 100 slanderers in sight
    attacker_one_in: i64 = 2  # with fewer guards, one politician in this many still may
    large_muckraker_funds: i64 = 600  # influence from which a Center makes some muckrakers large
    large_muckraker_percent: i64 = 25  # of the funds, for one of those
    largest_muckraker: i64 = 2000  # influence
    scout_turn: i64 = 3  # eighths of a turn from one muckraker to the next; odd, to cover all

    # A Center's defence
    alarm_distance: i64 = 7  # steps within which a reported muckraker threatens a Center
    alarm_rounds: i64 = 2  # rounds for which it does
    facing_rounds: i64 = 20  # rounds for which builds face the last threat
    defender_margin: i64 = 2  # influence beyond what kills the muckraker
    large_defender_factor: i64 = 2  # times that size, if it is more than a guard's
    answer_rounds: i64 = 14  # rounds that such a defender needs to wake and reach the muckraker
    assailant_conviction: i64 = 70  # conviction above which a rival politician is blocked
    block_corner_penalty: i64 = 3  # squared distance, so that a blocker prefers a side

    # Taking Centers
    backyard: i64 = 10  # steps within which even defend_home seeks a neutral Center
    slanderers_before_expanding: i64 = 2  # slanderers that a Center builds first
    neutral_step_cost: i64 = 8  # influence that a step counts for, in choosing a neutral Center
    nest_egg: i64 = 25  # influence that a neutral Center is left with, at least
    extra_nest_egg_percent: i64 = 50  # of the funds left over, which go with it too
    largest_extra_nest_egg: i64 = 130  # influence
    strike_margin: i64 = 150  # influence beyond a rival Center's conviction
    strike_margin_divisor: i64 = 3  # and more: that conviction divided by this
    errand_rounds: i64 = 30  # rounds before a second politician is sent to a Center
    errand_rounds_per_step: i64 = 3  # more, for each step of the way

    # Bidding
    first_bid_round: i64 = 40  # before this round, influence compounds too well to spend
    first_escalating_round: i64 = 300  # the same, for escalate_when_ahead
    first_bid_game_percent: i64 = 25  # of the round limit, by which bids start anyway
    fixed_bid: i64 = 3  # influence
    base_bid_limit: i64 = 2  # influence that a Center may bid, beyond a share of its funds
    poor_funds: i64 = 150  # influence below which it adds no share
    first_bid_percent: i64 = 2  # that share at the start
    bid_percent_growth: i64 = 8  # percent more by the last round
    urgent_rounds: i64 = 100  # votes are urgent with fewer rounds left
    urgent_rounds_percent: i64 = 150  # or with fewer than this percent of the votes needed
    urgent_bid_factor: i64 = 2  # times the share, when votes are urgent
    escalating_funds: i64 = 1500  # influence above which a Center escalates even when behind
    escalating_bid_percent: i64 = 20  # of the funds at most, when it escalates
    waiting_bid: i64 = 1  # influence at most, when it does not
    price_fall_percent: i64 = 10  # of the expected price, after a vote is won
    price_cap_factor: i64 = 2  # times the winning bid: the most that is then expected
    price_rise_divisor: i64 = 3  # after a loss, the price rises by itself divided by this
    small_bid: i64 = 2  # influence; a larger bid that is below the price is only a probe
    probe_period: i64 = 4  # rounds between probes

    # News. A memory in rounds must stay below 1000, which atlas.LONG_AGO stands for.
    report_rounds: i64 = 8  # rounds that a report stays up, so that a Center's polling meets it
    polls: i64 = 32  # flags that a Center reads in a turn, however large the army is
    census_period: i64 = 4  # rounds between a resting Center's looks at its own team
    passer_by_one_in: i64 = 4  # in a look, it reads the flag of one robot in this many
    threat_report_distance: i64 = 12  # steps from home within which a unit reports a muckraker
    threat_heed_distance: i64 = 12  # steps within which a Center takes up such a report
    nearest_threat_rounds: i64 = 3  # rounds for which a threat outranks a farther one
    threat_broadcast_rounds: i64 = 2  # rounds for which a Center passes on a threat
    prey_broadcast_rounds: i64 = 8  # rounds for which it passes on a rival slanderer
    prey_broadcast_period: i64 = 8  # rounds between such flags; even and at least 4
    owner_trust_rounds: i64 = 25  # rounds for which news of an owner outweighs hearsay
    center_refresh_rounds: i64 = 40  # rounds after which a Center's conviction is news again
    homeless_look_period: i64 = 8  # rounds between a unit's looks for a new home

    # Slanderers. A spacing is 1 for a post on every second tile, or 2 for every fourth.
    shelter_distance: i64 = 3  # steps behind home
    shelter_spacing: i64 = 1  # 1 or 2
    shelter_clearance: i64 = 4  # squared distance from home, at least
    danger_rounds: i64 = 40  # rounds for which the last threat decides where behind is
    scare_distance: i64 = 50  # squared distance within which a reported muckraker is fled from
    scare_rounds: i64 = 5  # rounds for which it is

    # Guards
    watch_rounds: i64 = 300  # rounds after which a guard joins the attack
    large_guard: i64 = 100  # conviction above which it joins sooner
    large_watch_rounds: i64 = 60  # rounds after which that one does
    nearest_post: i64 = 5  # steps from home
    post_rings: i64 = 3  # distances that posts are drawn from at first; at least 1
    post_ring_rounds: i64 = 150  # rounds in which one more is added
    extra_post_rings: i64 = 3  # the most that are added
    post_spread: i64 = 2  # eighths of a turn to either side of the way to the rival
    all_round_guard_one_in: i64 = 4  # one guard in this many stands on any side
    guard_spacing: i64 = 2  # 1 or 2, as for slanderers
    guard_clearance: i64 = 18  # squared distance from home, at least
    call_rounds: i64 = 4  # rounds for which a reported muckraker calls guards
    responder_one_in: i64 = 2  # one guard in this many answers a call
    outmatched_factor: i64 = 3  # times its conviction: the largest muckraker that a guard chases
    leash: i64 = 13  # steps from home within which it does

    # Attackers
    neutral_errand_threshold: i64 = 150  # percent return that stops one bound for a neutral Center
    close_in_turns: i64 = 4  # turns near a target in which it tries for a side before it speaks
    held_up_turns: i64 = 8  # turns of waiting after which it will dent any neutral target
    full_threshold_turns: i64 = 4  # turns of waiting before its threshold starts to fall
    threshold_halving_turns: i64 = 8  # turns more in which it falls to half; at least 1
    mopping_age: i64 = 100  # age in rounds from which one with no target takes any rival

    # What a speech is worth
    home_ground: i64 = 10  # steps from home within which a rival counts in full
    away_muckraker_percent: i64 = 50  # of the harm to a muckraker that survives, farther out
    away_harm_percent: i64 = 50  # of the harm to a politician or slanderer, farther out
    kill_worth: i64 = 5  # influence for a dead muckraker, beyond its own
    home_kill_worth: i64 = 25  # influence more, on home ground
    kill_factor: i64 = 2  # times all that, unless the sheet prefers converts
    convert_worth: i64 = 10  # influence for a convert, beyond its own, if the sheet prefers them
    capture_factor: i64 = 4  # times the speaker's conviction, so that any threshold takes a Center

    # Scouts
    early_scout_round: i64 = 60  # every cheap muckraker born before this round scouts
    scout_one_in: i64 = 5  # one in this many scouts for the full time, whenever it is born
    scouting_rounds: i64 = 120  # that time
    shortest_scouting_rounds: i64 = 40  # rounds before another may stop, once a rival is found
    crowd: i64 = 300  # robots; in a larger team, most cheap muckrakers only scout
    besieger_one_in: i64 = 4  # one in this many still besieges
    horizon: i64 = 100  # steps to a scout's goal; with the sway, below 1000, the least origin
    horizon_sway: i64 = 40  # steps by which its first goal may lie off the straight line
    straight_scout_round: i64 = 50  # one born before this round keeps to its row or column
    horizon_arrival: i64 = 2  # steps within which the goal is reached
    scout_patience: i64 = 2  # blocked turns after which it picks another; at least 1

    # Muckrakers that screen, flank and hunt
    screener_one_in: i64 = 8  # one cheap muckraker in this many screens; at least 2
    screen_distance: i64 = 10  # steps from home
    screen_spread: i64 = 2  # eighths of a turn to either side of the way to the rival
    screen_spacing: i64 = 2  # 1 or 2, as for slanderers
    screen_clearance: i64 = 64  # squared distance from home; nearer, it thins its guards' speeches
    flank_depth: i64 = 4  # steps past the rival's Center
    flank_width: i64 = 9  # steps to its side
    flank_arrival: i64 = 2  # steps within which that place is reached
    flank_patience: i64 = 3  # blocked turns that a flanker puts up with
    blockade_distance: i64 = 3  # steps from a rival Center within which a cheap one takes a corner
    politicians_ground: i64 = 10  # squared distance round a rival Center that the others keep off
    make_way_patience: i64 = 1  # blocked turns that one puts up with while it leaves that ground
    crowded_out_rounds: i64 = 40  # rounds for which it then scouts
    prowl_distance: i64 = 9  # steps from the rival within which waypoints are drawn
    prowl_arrival: i64 = 1  # steps within which a waypoint is reached
    prowl_patience: i64 = 1  # blocked turns that a prowler puts up with
    scent_rounds: i64 = 30  # rounds for which a reported slanderer draws prowlers
    scent_distance: i64 = 4  # steps beyond which it does
    trail_rounds: i64 = 100  # rounds for which a slanderer stands for a Center not yet found

    # Walking
    veer_cost: float = 0.7  # rounds lost by a step an eighth of a turn off the way
    sidestep_cost: float = 3.5  # rounds lost by a step a quarter of a turn off it
    onward_cost_limit: float = 12.0  # the most rounds that the step after next counts for
    close_distance: i64 = 2  # steps within which nearness to the goal outweighs the ground
    close_ground_weight: float = 0.01  # squared distance that a round counts for, there
    edge_lookahead: i64 = 3  # steps; at most 3, or a slanderer cannot sense the tile
    post_arrival: i64 = 3  # steps from its anchor within which a unit looks for a post

    # The rest came with edition v2. In each group, the first habit at 0 or False turns it off.

    # Routes
    route_steps: i64 = 0  # steps that a unit plans ahead, in place of the two above
    unseen_pace_percent: i64 = 145  # of a round: the guess at each step beyond those

    # Giants: muckrakers that are too large for a common guard
    giant_conviction: i64 = 0  # conviction above which a muckraker is one
    giant_alarm_distance: i64 = 17  # steps from home within which one is reported and answered
    giant_news_rounds: i64 = 4  # rounds for which a report makes a Center answer
    giant_defender_percent: i64 = 165  # of what would kill it, for a defender
    giant_answer_rounds: i64 = 26  # rounds before one of the same size is answered again
    giant_call_rounds: i64 = 8  # rounds for which a report calls politicians
    giant_call_out: i64 = 14  # steps from which they come
    giant_gang: i64 = 2  # a politician goes for one that this many of its like would kill
    giant_worth: i64 = 170  # influence more for a dead one, on home ground
    dent_percent: i64 = 30  # of its part of a kill's worth, for harm to one that survives

    # The garrison: guards that a Center keeps up before any alarm
    slanderers_per_heavy: i64 = 0  # slanderers in sight for each heavy guard
    heavy_guard_percent: i64 = 17  # of the spare funds, for one
    largest_heavy_percent: i64 = 60  # of the funds at most, when it is sized to a giant
    smallest_heavy: i64 = 80  # influence
    largest_light: i64 = 60  # influence up to which a guard counts as light
    wary_rounds: i64 = 95  # rounds for which a muckraker shapes the garrison
    wary_cover_percent: i64 = 12  # heavy guards for 100 slanderers, after a giant
    light_cover_percent: i64 = 23  # light guards for 100 slanderers, after any muckraker
    cheap_conviction: i64 = 5  # light guards are sized to a muckraker with more
    middling_percent: i64 = 130  # of its conviction, for their power
    overdue_credit: i64 = 150  # percent of a build owed to slanderers, at which the garrison waits

    # Sentries: muckrakers that stand beside their Center and share every speech against it
    sentries: i64 = 0  # at most 4
    first_sentry_round: i64 = 300  # from which a Center posts them before it is attacked
    sentry_funds: i64 = 1500  # influence above which it does so sooner

    # Gifts from a rich Center to a poor one
    gift_percent: i64 = 0  # of the funds
    giving_funds: i64 = 750  # influence from which a Center gives
    largest_gift: i64 = 600  # influence
    poor_center: i64 = 250  # wealth below which a Center is sent one
    rich_center: i64 = 600  # influence above which the bearer goes to the attack instead
    gift_distance: i64 = 25  # steps
    gift_patience: i64 = 14  # turns for which the bearer tries to be heard by the Center alone

    # Centers that tell each other their wealth and their news
    links_centers: bool = False
    wealth_memory_percent: i64 = 97  # of a Center's peak funds that still counts a round later

    # Savings, which go to slanderers, defence and urgent votes, but never to an attack
    savings_percent: i64 = 0  # of the surplus, put by in each round
    saving_funds: i64 = 1200  # influence beyond its savings above which a Center has a surplus
    unbid_savings_percent: i64 = 80  # of the savings, kept out of bids until votes are pressing

    # Bids of a Center with escalating_funds
    rich_bid_percent: i64 = 0  # of the funds, at least
    pressed_bid_percent: i64 = 0  # the same, when votes are pressing
    pressed_percent: i64 = 75  # of the votes left; they are pressing if a majority takes more

    # Scouts in place of the first guards
    last_unguarded_round: i64 = 0
    guarding_funds: i64 = 200  # influence from which a Center builds guards all the same
    calm_rounds: i64 = 90  # rounds after a threat for which it does too

    # The reserve of former slanderers
    reserve_rounds: i64 = 0  # rounds for which one stays at home, at most
    weak_center_percent: i64 = 60  # of its power; it goes for a rival Center that holds less

    # The queue at a besieged Center
    queue_ground: i64 = 0  # squared distance within which an attacker looks for a queue
    siege_room: i64 = 3  # politicians within a speech's reach of the Center, at which it waits
    queue_clearance: i64 = 16  # squared distance that it then keeps

    # Single habits, each at the value that turns it off
    shares_count_all: bool = False  # urgent politicians come out of the politicians' share
    attacking_funds: i64 = 0  # influence that a Center must have to spare for an attacker
    strike_distance: i64 = 0  # steps within which it strikes at any rival Center, nearest or not
    guard_cushion: i64 = 0  # influence that it must have left after a guard, for slanderers
    largest_counted_guard: i64 = 0  # conviction up to which rich guards count as guards
    reserve_percent: i64 = 100  # of the rival politicians' power, that it keeps back
    safe_factor: i64 = 0  # with this many times that, it blocks in only half of its turns
    throng: i64 = 10_000  # robots; a larger team builds no more cheap muckrakers
    home_kill_percent: i64 = 0  # of a dead muckraker's influence, added on home ground
    capture_patience: i64 = 0  # turns for which an attacker waits to have a neutral to itself
    stray_distance: i64 = 0  # steps from its post beyond which a guard walks back
    huddle_period: i64 = 0  # rounds between a slanderer's tries for a post nearer its shelter
    seeks_refuge: bool = False  # a slanderer whose home has fallen walks to another Center
    naps: bool = False  # a slanderer at rest looks round only every second round, to save time
    stays_out: bool = False  # an early scout too keeps away once it has made way


EDITIONS: Final = {
    "v1": Habits(),
    "v2": Habits(
        # Builds
        shares_count_all=True,
        credit_limit=170,
        last_unguarded_round=75,
        attacking_funds=700,
        guard_cover_percent=30,
        guard_cushion=15,
        largest_counted_guard=200,
        large_muckraker_funds=160,
        large_muckraker_percent=16,
        throng=300,
        savings_percent=6,
        gift_percent=45,
        # Defence
        giant_conviction=40,
        slanderers_per_heavy=16,
        sentries=3,
        alarm_distance=5,
        reserve_percent=75,
        safe_factor=2,
        # Taking Centers
        slanderers_before_expanding=1,
        neutral_step_cost=10,
        nest_egg=100,
        largest_extra_nest_egg=400,
        strike_margin=260,
        strike_distance=30,
        capture_patience=6,
        queue_ground=36,
        threshold_halving_turns=6,
        # Bids and news
        rich_bid_percent=1,
        pressed_bid_percent=5,
        links_centers=True,
        report_rounds=6,
        # Slanderers and guards
        shelter_distance=5,
        scare_distance=95,
        huddle_period=5,
        seeks_refuge=True,
        naps=True,
        nearest_post=8,
        stray_distance=3,
        leash=18,
        large_watch_rounds=200,
        reserve_rounds=500,
        home_ground=11,
        home_kill_worth=58,
        home_kill_percent=220,
        # Muckrakers and walking
        scouting_rounds=185,
        shortest_scouting_rounds=75,
        blockade_distance=4,
        prowl_distance=7,
        scent_rounds=22,
        stays_out=True,
        route_steps=3,
    ),
}
