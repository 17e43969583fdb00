"""The numbers that the standard chassis plays by, and that no knob sets."""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64


@final
@dataclass(frozen=True, eq=False, repr=False)  # those two would slow every start
class Habits:
    """The defaults are edition v1, and never change. A distance is in steps unless it says so.

    A cost or a worth is in points, which compare only within one group. A period is at least 1.
    """

    # The curves of the knob spawn_curve
    lean_rats: i64 = 8  # rats kept in any case
    lean_reserve: i64 = 500  # cheese held back for each king
    lean_cheese_per_rat: i64 = 450  # spare cheese for each further rat; at least 1
    steady_rats: i64 = 12  # rats kept in any case
    steady_reserve: i64 = 250  # cheese held back for each king
    steady_cheese_per_rat: i64 = 220  # spare cheese for each further rat; at least 1
    swarm_rats: i64 = 20  # rats kept in any case
    swarm_reserve: i64 = 120  # cheese held back for each king
    swarm_cheese_per_rat: i64 = 90  # spare cheese for each further rat; at least 1

    # Levels of the bank
    starving_bank: i64 = 75  # cheese below which a king eats rather than retreats
    famine_bank: i64 = 150  # cheese below which every rat gathers, and a king grazes anywhere
    cat_trap_bank: i64 = 100  # cheese needed to lay a cat trap
    rat_trap_bank: i64 = 120  # cheese needed to lay a rat trap
    strong_bite_bank: i64 = 120  # cheese above which bites are strengthened with cheese
    king_digging_bank: i64 = 300  # cheese above which a king at peace digs round itself
    rat_digging_bank: i64 = 300  # cheese needed for a rat to dig for the stock of dirt
    flush_bank: i64 = 1200  # cheese above which a team at war assaults without pause

    # The budget
    hoped_income: i64 = 5  # cheese a round that a new king counts on
    income_smoothing: i64 = 128  # rounds over which income is averaged; at least 1
    running_costs: i64 = 1  # cheese a round beside upkeep: digging, traps and the odd rat
    last_crumbs: i64 = 30  # cheese for each king that is never spent on rats
    most_rats: i64 = 60  # rats; more mostly get in one another's way
    growing_reserve_percent: i64 = 50  # of the reserve, held back as the base rats near their count
    idle_war_cheese: i64 = 800  # cheese beyond the reserve, above which war buys more rats
    war_rats_percent: i64 = 200  # of the base rats, the most that idle cheese buys
    crowning_cost: i64 = 450  # cheese for the fee, and for replacing seven rats
    eve_of_war: i64 = 400  # rounds before a planned war from which it is budgeted for
    war_chest_kings: i64 = 2  # war is taken to cost what this many kings eat

    # New rats and their permits
    first_gatherer_percent: i64 = 50  # of a gatherer, owed when a king starts to build
    birth_hazard_cost: i64 = 1000  # squared distance that a point of hazard adds to a birthplace
    rat_traps_per_permit: i64 = 25  # traps of the budget for each that a rat is handed; at least 1
    cat_traps_per_permit: i64 = 25  # the same for cat traps
    most_permits: i64 = 7  # traps handed out at a time; a warrant holds at most 7
    permit_request_gap: i64 = 40  # rounds between a rat's requests for permits

    # The senior king's decisions
    council_period: i64 = 4  # rounds between decisions
    census_period: i64 = 100  # rounds between fresh counts of rivals; a multiple of council_period
    first_reckoning: i64 = 200  # the first round for when_ahead to strike; the knob's text says it
    unseen_rivals: i64 = 4  # rats that the rival is taken to have beyond those seen
    first_assault: i64 = 250  # the round until which a flush bank is only the starting money
    first_wave: i64 = 500  # the first round for assaults in waves
    wave_period: i64 = 300  # rounds from one wave to the next
    wave_length: i64 = 100  # rounds that a wave lasts

    # Crowning
    first_rally: i64 = 60  # the first round for a rally
    rally_patience: i64 = 120  # rounds before a rally is called off
    rally_pause: i64 = 40  # rounds between rallies
    rally_spacing: i64 = 14  # steps from the nearest king at which a mine suits a rally best
    rally_cost_limit: i64 = 24  # steps off that spacing, with dread and peril, that rule a mine out
    rally_dread: i64 = 10  # steps added to a mine's cost once a rally there is called off
    nearby_rally_distance: i64 = 4  # steps from a king, if no mine suits; the grid allows up to 8
    nearby_rally_wall_cost: i64 = 10  # for each blocked tile beside such a place
    fighter_rally_range: i64 = 30  # steps from which a fighter joins a rally
    gatherer_rally_range: i64 = 7  # steps from which a gatherer does
    rally_rival_range: i64 = 4  # steps within which a rival holds up a crowning in peace

    # A king's post
    realm: i64 = 7  # the fewest steps between two kings' posts
    farthest_post: i64 = 26  # steps, with dread and peril, that rule a mine out
    post_loyalty: i64 = 3  # steps taken off the cost of the present post
    post_review_period: i64 = 32  # rounds between choices of a post
    safe_depth: i64 = 13  # tiles by which a safe post is nearer to our home than to the rival's
    shallow_post_peril: i64 = 3  # steps added to a post's cost for each tile short of that
    post_cat_range: i64 = 4  # steps from the post within which a cat adds to its dread
    post_cat_dread: i64 = 1  # steps added to its cost for each such round
    grazing_range: i64 = 4  # steps from the post within which a king fetches cheese
    grazing_pause: i64 = 40  # rounds without grazing after a pile that it could not reach
    king_digging_period: i64 = 4  # rounds between digs round itself in peace

    # A king in danger
    alarm_rounds: i64 = 6  # rounds for which it calls defenders after seeing a rival
    calm_rounds: i64 = 12  # rounds after a danger before it walks back
    guard_margin: i64 = 1  # it builds guards until its rats outnumber the rivals by more than this
    king_cat_range: i64 = 4  # steps within which it fights a cat
    starving_cat_range: i64 = 3  # steps within which a cat keeps a starving king from cheese

    # A king's retreat: the cost of each place to stand
    retreat_step_cost: i64 = 4  # for moving at all
    retreat_clawed_cost: i64 = 80  # for staying beside a cat
    retreat_dirt_cost: i64 = 15  # for each tile of dirt in the way
    retreat_rat_cost: i64 = 40  # for each rat in the way
    retreat_wall_cost: i64 = 3  # for each way on that is blocked
    retreat_rival_worth: i64 = 2  # for each unit of squared distance from the nearest rival
    retreat_rival_horizon: i64 = 36  # the squared distance beyond which that gains no more
    retreat_cat_horizon: i64 = 50  # the same for a cat, at one point a unit
    retreat_lookahead: i64 = 4  # steps of a cat's line that are foreseen
    retreat_clearance: i64 = 5  # steps from that line that are safe
    retreat_line_cost: i64 = 3  # times the square of the steps short of that

    # Memory and reports
    piles_remembered: i64 = 8  # piles of cheese; at least 1
    ground_look_period: i64 = 4  # rounds between looks at the ground while standing still
    glance_angle: i64 = 2  # eighths of a turn by which a walking rat looks aside
    glance_side_rounds: i64 = 2  # rounds before it looks to the other side; at least 1
    symmetry_test_period: i64 = 8  # rounds between tests of the posted mines for symmetry
    mine_posting_period: i64 = 16  # rounds between a king's postings of its own finds; at least 2
    enough_mines: i64 = 3  # mines posted, below which a new one is worth a trip home
    stale_news: i64 = 60  # rounds after which a sighting is not reported
    cat_report_gap: i64 = 15  # rounds between a rat's reports of cats
    warning_gap: i64 = 4  # rounds after a warning of a rival before a rat gives another
    warning_memory: i64 = 1  # rounds for which a rat heeds a warning
    warning_range: i64 = 4  # steps within which it turns to the rival that it was warned of

    # Walking
    journey_search: i64 = 900  # tiles that the search for a route may open
    errand_search: i64 = 60  # the same for a pile of cheese, which is not worth a long way round
    dirt_route_cost: i64 = 14  # of a step into dirt, where open ground costs 4; a byte, 1 to 255
    king_dirt_route_cost: i64 = 2  # added for each of the nine tiles under a king; at most 27
    goal_drift_percent: i64 = 25  # of the way left, by which a goal may move before a new search
    jam_per_block: i64 = 2  # points of jam for a blocked step; each allows one more detour
    jam_relief: i64 = 1  # points of jam taken off by a step along the route
    jam_limit: i64 = 16  # points of jam above which the goal is given up
    detours_before_swap: i64 = 2  # detours tried before lifting a comrade out of the way; up to 5
    oncoming_angle: i64 = 2  # eighths of a turn off our way from which a comrade is oncoming

    # The hazard of a tile near a cat, and dodging it
    cat_memory: i64 = 3  # rounds for which a cat out of sight is still about
    next_step_hazard: i64 = 40  # where it treads next; must differ from the other three
    second_step_hazard: i64 = 13  # where it treads after that
    pounce_hazard: i64 = 4  # where it sees and can pounce
    watched_hazard: i64 = 1  # where it only sees
    tolerated_hazard: i64 = 1  # a walking rat dodges any hazard above this
    dodge_wait_cost: i64 = 6  # hazard added for standing still
    dodge_turn_cost: i64 = 2  # hazard added for each eighth of a turn off the route

    # Gathering
    fair_load: i64 = 40  # cheese worth taking home after a visit, and too much to fight with
    good_load: i64 = 80  # cheese above which a rat goes home once no pile is near
    full_load: i64 = 100  # cheese with which it goes home at once
    heaviest_load: i64 = 140  # cheese with which it picks up no more
    pile_range: i64 = 9  # steps that it goes for a pile
    homeward_pile_range: i64 = 2  # the same on the way home
    pile_patience: i64 = 25  # rounds before a pile is given up
    near_home_range: i64 = 6  # steps from a king within which a small load is worth the trip
    home_range: i64 = 3  # steps from a king at which a rat is home

    # Roaming
    early_gatherer_explore_percent: i64 = 40  # of a gatherer's goals, early in the game
    unsure_gatherer_explore_percent: i64 = 12  # later, while the symmetry is unknown
    gatherer_explore_percent: i64 = 5  # once it is known
    early_fighter_explore_percent: i64 = 70  # of a fighter's goals, early in the game
    fighter_explore_percent: i64 = 25  # later
    hunter_explore_percent: i64 = 85  # of a cat hunter's goals, in peace
    explore_tries: i64 = 8  # random places to choose a goal from; at least 1
    explore_margin: i64 = 2  # tiles that they keep from the edge; less than half of any map
    explore_distance: i64 = 14  # steps to the best of them
    explore_seen_cost: i64 = 100  # steps added for a place already seen
    explore_arrival: i64 = 2  # steps from the place that count as there; at least 1
    explore_spins: i64 = 1  # quarter turns to look round there
    mine_scatter: i64 = 1  # steps by which a goal may lie beside its mine
    mine_arrival: i64 = 1  # steps from that goal that count as there; at least 1
    mine_spins: i64 = 3  # quarter turns to look round there
    goal_patience: i64 = 30  # rounds before a goal is given up
    goal_patience_per_step: i64 = 4  # further rounds for each step to it

    # Choosing a mine to visit: its cost in steps
    mine_noise: i64 = 20  # a random number of steps below this is added; at least 1
    mine_refill: i64 = 70  # rounds after which a mine is worth a visit as much as it ever will be
    mine_refill_worth: i64 = 8  # twelfths of a step for each of those rounds
    mine_home_run_cost: i64 = 6  # twelfths of a step for each from the mine to a king
    mine_off_front_cost: i64 = 6  # the same on patrol, for each that it is nearer to either team
    mine_shun_rounds: i64 = 35  # rounds ahead that a visit is dated when it is given up
    mine_just_seen: i64 = 8  # rounds after a visit in which a rat may explore instead
    mine_just_seen_odds: i64 = 3  # it does so one time in this many; at least 1

    # Meeting rivals
    flee_range: i64 = 3  # steps within which a rat that may not fight runs from a rival
    flee_homeward_worth: i64 = 3  # squared distance from the rival that a step homewards is worth
    rat_trap_range: i64 = 3  # steps within which a rat faces a rival and lays a trap
    duel_range: i64 = 2  # steps within which it duels
    chase_patience: i64 = 10  # turns before a chase is given up
    chase_rest: i64 = 25  # rounds before it chases again
    fighter_defence_range: i64 = 24  # steps from which a fighter answers a king's alarm
    gatherer_defence_range: i64 = 8  # steps from which a gatherer does
    defence_ring: i64 = 3  # steps from the king at which defenders circle
    rival_king_fresh: i64 = 40  # rounds for which a raider trusts its own sighting of a king
    search_rest: i64 = 120  # rounds before a rat looks again for a king or a cat where none was

    # A duel: the worth of each place to stand
    duel_lift_worth: i64 = 60  # for lifting a rival
    duel_lift_health_percent: i64 = 10  # of its health, added to that
    duel_kill_worth: i64 = 55  # for a kill; a blow worth this much is taken to remove its target
    duel_king_bite_worth: i64 = 34  # for biting a king
    duel_bite_worth: i64 = 22  # for biting a rat
    duel_stay_worth: i64 = 3  # for not moving
    duel_forward_worth: i64 = 2  # for stepping forwards
    duel_hazard_cost: i64 = 2  # for each point of a cat's hazard
    duel_threat_range: i64 = 2  # steps within which a rival is a threat
    duel_stronger_cost: i64 = 8  # for each threat with more health
    duel_weaker_cost: i64 = 4  # for each other threat
    duel_adjacent_cost: i64 = 2  # added for a threat that is adjacent

    # Bites strengthened with cheese
    finishing_margin: i64 = (
        2  # health beyond a plain bite up to which a rat kills and does not lift
    )
    most_extra_to_kill: i64 = 4  # damage bought to kill
    most_extra_to_weaken: i64 = 4  # damage bought to make the victim the weaker rat
    extra_against_king: i64 = 2  # damage bought for any other bite on a king
    extra_against_rat: i64 = 1  # damage bought for any other bite on a rat

    # Throwing: the worth of each throw, and of each place to throw from
    throw_meal_worth: i64 = 200  # for feeding a cat
    throw_impact_worth: i64 = 46  # for hitting something
    throw_hop_cost: i64 = 4  # taken off that for each tile flown
    throw_at_rival_percent: i64 = 200  # of the result, if a rival is hit
    throw_landing_worth: i64 = 10  # for hitting nothing
    throw_wasted_worth: i64 = -100  # for a throw that must not be made; at most 0
    throw_good_worth: i64 = 46  # below this, a rat first looks for a better place
    throw_stay_worth: i64 = 5  # for not moving
    throw_clearance_worth: i64 = 20  # for each step from the nearest rival
    throw_clearance: i64 = 3  # steps beyond which that gains no more
    throw_hazard_cost: i64 = 4  # for each point of a cat's hazard

    # Fighting cats
    rat_cat_range: i64 = 4  # steps within which a rat takes on a cat
    wounded_health: i64 = 40  # health at or below which it keeps clear
    cat_patience: i64 = 5  # turns before it leaves a cat; a hunter beside one does not count them
    hunter_cat_rest: i64 = 12  # rounds before a hunter takes on a cat again
    fighter_cat_rest: i64 = 50  # rounds before another fighter does
    cat_fresh: i64 = 40  # rounds for which a hunter trusts its own sighting of a cat
    harry_distance_cost: i64 = 5  # hazard added for each step from the cat
    harry_stay_cost: i64 = 2  # times a tile's hazard, added for standing still
    harry_sidestep_cost: i64 = 1  # hazard added for a step that is not forwards
    cat_trap_headroom: i64 = 2  # traps short of the limit from which spent ones are taken up
    bait_health: i64 = 60  # health at or below which a comrade is fed to a cat
    bait_king_range: i64 = 3  # steps from a king within which a cat is fed to save it

    # Earthworks
    dirt_stock: i64 = 6  # tiles of dirt that rats dig up to keep in hand
    shell_range: i64 = 3  # steps from a king within which they dig none
    choke_range: i64 = 16  # steps from a king within which gaps are plugged

    # Ways that came with v2, all off in v1
    skirmishes: bool = False  # a rat weighs the rivals' reply, instead of duelling
    holds_captives: bool = False  # until it has something to throw them at
    gatherers_trap: bool = False  # they too are handed rat traps
    reads_cats: bool = False  # it tells a walking cat from one that is about to pounce
    minds_walls: bool = False  # it ignores cheese, cats and rivals behind a wall
    notices_vacancies: bool = False  # a king stops counting another as soon as it is found silent
    first_loads_round: i64 = 0  # the round until which any load is taken home
    spoils_range: i64 = 0  # steps that a fighter at war goes for cheese
    war_points_rounds: i64 = 2000  # last rounds of a war in which fighters stop for a cat
    war_fund_per_rat: i64 = 0  # cheese held back at war for each living rat
    last_call_rounds: i64 = 0  # last rounds in which a king is crowned with no thought of reserves
    extra_against_cat: i64 = 0  # damage bought for a bite on a cat, in peace
    suspicion_rounds: i64 = 0  # for which a king shuns ground where a rival may have left a trap
    wary_rounds: i64 = 0  # the same, for a baby rat

    # The numbers of those ways
    spoils_load: i64 = 60  # cheese with which a fighter goes home
    siege_fund_percent: i64 = 15  # of the war fund, held back even by a besieged king
    last_call_bank: i64 = 100  # cheese needed for a last crowning, beyond the kings' food
    cat_bite_bank: i64 = 300  # cheese above which bites on a cat are strengthened
    suspicion_range: i64 = 4  # steps from a king within which a rival may be laying traps
    retreat_trap_cost: i64 = 30  # for a king's retreat onto such ground
    swerve_hazard: i64 = 1  # added beside a cat's head, where it may turn
    stalked_hazard: i64 = 10  # where a cat that has stopped sees and can pounce
    behind_cat_hazard: i64 = 2  # where it can pounce once it has turned
    flinch_hazard: i64 = 6  # from which a rat with a spare step moves away
    captive_patience: i64 = 8  # turns after which any throw will do
    captive_bar: i64 = 44  # the worth that a throw must have at first
    captive_bar_fall: i64 = 3  # taken off that for each turn
    throw_danger_percent: i64 = 60  # of the threat where it throws from, taken off a throw's worth

    # A skirmish: when there is one
    skirmish_range: i64 = 3  # steps from a rival
    foe_memory: i64 = 2  # rounds for which a rival out of sight counts
    heed_range: i64 = 3  # steps within which one that a comrade called out does
    standoff_patience: i64 = 13  # turns without a blow before a rat goes back to its work
    standoff_rest: i64 = 10  # rounds for which it then minds only a rival that can strike
    guard_range: i64 = 5  # steps from an alarmed king within which a rat guards it

    # A skirmish: the worth of a blow
    lift_worth: i64 = 77  # for lifting a rival
    rescue_worth: i64 = 20  # added if it has a passenger
    kill_worth: i64 = 64  # for a fatal bite
    bite_worth: i64 = 23  # for any other bite on a rat
    king_bite_worth: i64 = 30  # for one on a king
    unseen_foe_percent: i64 = 70  # of those, if the rival is out of sight
    near_trap_worth: i64 = 34  # for a trap beside a rival
    far_trap_worth: i64 = 28  # for one two steps from it
    askew_trap_cost: i64 = 4  # if it is not straight towards the rival
    unaware_trap_cost: i64 = 10  # if the rival is looking away

    # A skirmish: the worth of a step, and the cost of the rivals' reply
    prey_pull: i64 = 8  # for a step towards a weaker rat or a king
    comrade_pull: i64 = 1  # for a step towards any rival, for each comrade in view
    guard_pull: i64 = 8  # added to that for a guard
    refuge_pull: i64 = 6  # for a step homewards with a load
    skirmish_stay_worth: i64 = 1  # for not moving
    sidestep_cost: i64 = 7  # for a step that is not forwards
    skirmish_hazard_cost: i64 = 3  # for each point of a cat's hazard
    lifted_cost: i64 = 62  # if a rival could lift the rat
    bitten_cost: i64 = 3  # if it could only bite
    trapped_threat_percent: i64 = 30  # of those, if it would spring a trap on the way
    king_bite_cost: i64 = 8  # for standing beside a king
    in_line_cost: i64 = 5  # for standing where a rival could throw its passenger
    unwatched_cost: i64 = 11  # for each rival that the rat would not face
    further_threat_percent: i64 = 79  # of the cost of each rival but the worst
    wary_range: i64 = 3  # steps within which a rival that faces the rat may have laid a trap
    ambush_cost: i64 = 14  # for a step beside the likely place of that trap


EDITIONS: Final = {
    "v1": Habits(),
    "v2": Habits(
        steady_cheese_per_rat=150,
        starving_bank=60,
        famine_bank=200,
        rat_trap_bank=130,
        flush_bank=1800,
        hoped_income=6,
        idle_war_cheese=1600,
        war_chest_kings=3,
        rat_traps_per_permit=38,
        cat_traps_per_permit=16,
        first_rally=80,
        rally_spacing=17,
        rally_cost_limit=20,
        gatherer_rally_range=13,
        safe_depth=7,
        guard_margin=3,
        warning_gap=2,
        pounce_hazard=3,
        fair_load=32,
        good_load=55,
        full_load=80,
        early_gatherer_explore_percent=33,
        fighter_explore_percent=40,
        mine_spins=4,
        goal_patience=65,
        mine_home_run_cost=3,
        fighter_defence_range=33,
        gatherer_defence_range=14,
        rat_cat_range=5,
        wounded_health=20,
        cat_patience=8,
        hunter_cat_rest=5,
        fighter_cat_rest=20,
        cat_fresh=60,
        harry_distance_cost=8,
        cat_trap_headroom=3,
        skirmishes=True,
        holds_captives=True,
        gatherers_trap=True,
        reads_cats=True,
        minds_walls=True,
        notices_vacancies=True,
        first_loads_round=80,
        spoils_range=2,
        war_points_rounds=900,
        war_fund_per_rat=14,
        last_call_rounds=120,
        extra_against_cat=1,
        suspicion_rounds=30,
        wary_rounds=10,
    ),
}
