package native

import (
	"net"
	"slices"
	"testing"

	"github.com/pion/transport/v5"
)

func TestLoopbackIsTheLastInterfaceAndTheRestKeepTheirOrder(t *testing.T) {
	lo := transport.NewInterface(net.Interface{Name: "lo", Flags: net.FlagUp | net.FlagLoopback})
	wifi := transport.NewInterface(net.Interface{Name: "wlan0", Flags: net.FlagUp | net.FlagMulticast})
	vpn := transport.NewInterface(net.Interface{Name: "tun0", Flags: net.FlagUp})
	interfaces := []*transport.Interface{lo, wifi, vpn}
	if putLoopbackLast(interfaces); !slices.Equal(interfaces, []*transport.Interface{wifi, vpn, lo}) {
		t.Errorf("the order is %s, %s, %s", interfaces[0].Name, interfaces[1].Name, interfaces[2].Name)
	}
}
