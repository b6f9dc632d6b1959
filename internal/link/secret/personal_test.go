package secret_test

import (
	"testing"

	"urlbot/internal/link/secret"
)

func TestPersonalDataByName(t *testing.T) {
	checkPersonal(t, secret.Builtin,
		"/p?first_name=«Helena»&lastName=«M.+Lima»&dob=«1987-03-14»&address1=«482+Maple+Street»&plan=team",
		"/p?full_name=acme/api&fname=report.pdf&sort[last_name]=asc&birthday=soon&street=10.0.0.1&rua=https://a.example",
		"/p?phone=«9876543»&tel=987654&cpf_cliente=«12345678900»&phone_id=98765432&mobile=see+the+long+list+of+9876543+words&rg=prod-01",
		"/p?passportNumber=«FZ4829»&cnh=123&patient_id=«55012»&account_number=«0012345-6»&chave_pix=«tulip»",
		"/p?client_ip=«198.51.100.23»&remote_addr=«[2001:db8::1]:443»&user_ip=bad",
		"/p?lat=«-23.5614»&lng=-46.655&ll=«1.23456,2.34567»&location=Rio&position=12.34567", "lat=«-23.5614» b",
		"https://maps.a.example/?lat=-23.5614", "https://www.google.com/maps?ll=1.23456,2.34567",
		"/p?name=checkout&ip=10.2.3.4&address=10.0.0.1", "/p?name=checkout&mc_eid=«tulip»",
		"/p?name=«Novak»&email=«p.novak»@mail.example&ip=«10.2.3.4»&zip=«97205»&file_name=notes",
		"/p?name=checkout /q?email=«ana»@mail.example", `{"phones":["«98765432»"]}`,
		`[{"name":"name","value":"«Novak»"},{"name":"dob","value":"«1987»"}]`,
		"level=info dob=«1987-03-14» took=3", "last_name: «da Silva»", "<dob>«1987»</dob>",
	)
}

func TestPersonalDataByFormatAndPath(t *testing.T) {
	checkPersonal(t, secret.Builtin,
		"to '«ana»@mail.example', «bo»@mail.example. git@code.example a@b", "/p?a=1 «ana»@mail.example",
		"mailto:ana@mail.example?to=bo@mail.example&cc=«cy»@mail.example",
		"https://wa.me/«5511987654321»", "tel:«98765432»", "https://a.example/5511987654321",
		"https://acme.us5.list-manage.com/unsubscribe?e=«tulip»&u=rose",
		"https://eur01.safelinks.protection.outlook.com/?data=«tulip»",
		"call «+55 11 98765-4321» «+1 415 555 0187» or «(11) 98765-4321»",
		"/p?a=1 «415.555.0187» «529.982.247-25» «531-44-9082» «4111 1111 1111 1111»",
		"«+49301234» or «+55 11 987 654 321» or «415.555.0187» or «(11) 9876 5432» or 12 id-7 «415-555-0187»",
		"a-415-555-0187 415-555-0187-a a415-555-0187 a+14155550187", "/p?t=Timestamp%3a+2024-06-03+14%3a02",
		"/p?number=«4111111111111111»&a=«378282246310005»&b=«30569309025904»&c=«5162306219378829»&d=«52998224725»",
		"/p?a=4111111111111112&b=1111111111111117&c=52998224726&d=52998224733&e=52998224725x&f=411111111111116",
		"/p?project=4111111111111111&order_id=52998224725&id=«52998224725»&border=«52998224725»&order=cpf+«52998224725»",
		"https://a.example/runs/52998224725/clientes/«52998224725»",
		"pay «GB82 WEST 1234 5698 7654 32» or «NO9386011117947» not DE89370400440532013001 xDE89370400440532013000",
		"/p?a=1 «DE89370400440532013000»",
		"a br.gov.bcb.pix0105«tulip» 5802BR5903«Ana» 60", "a BR.GOV.BCB.PIX0199«tulip»", "a br.gov.bcb.pix01",
	)
}
