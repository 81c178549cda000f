# shellcheck shell=sh

# choose_from CHOICES [ARGUMENT...]: sets $chosen to the arguments, or with none to every choice.
choose_from() {
    choices=$1
    shift
    for choice; do
        case " $choices " in
        *" $choice "*) ;;
        *) echo "dev: $choice is not one of: $choices" >&2 && exit 2 ;;
        esac
    done
    # shellcheck disable=SC2034
    chosen=${*:-$choices}
}
